"""The kinds of array that the layers pass to each other."""

import numpy as np
from numpy.typing import NDArray

Hashes = NDArray[np.uint32]  # sorted, without repeats
Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
