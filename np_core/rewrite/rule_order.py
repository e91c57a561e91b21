"""The rules of each form, in the order in which they run."""

from np_core.rewrite.rules.control import (
    braces,
    conditions,
    for_loops,
    loop_variables,
    main_return,
    returned_variables,
)
from np_core.rewrite.rules.declarations import unused
from np_core.rewrite.rules.io import (
    c_console,
    c_input,
    c_output,
    file_streams,
    output_text,
    real_format,
    stream_sync,
)
from np_core.rewrite.rules.types import (
    aliases,
    arrays,
    booleans,
    char_arrays,
    containers,
    floats,
    integers,
    scanned_types,
)

# Changes whenever some file's normal form does; a model records the one that it was trained with.
NORMALIZER_VERSION = 6

# The terms of the order function, most significant first: a rule may create work only for those after it.
RULES = (
    conditions.RULE,
    unused.RULE,
    aliases.RULE,
    file_streams.INPUT_RULE,
    file_streams.OUTPUT_RULE,
    for_loops.RULE,
    stream_sync.RULE,
    c_console.RULE,
    c_input.RULE,
    real_format.RULE,
    c_output.RULE,
    output_text.RULE,
    char_arrays.RULE,
    arrays.RULE,
    containers.RULE,
    main_return.RULE,
    loop_variables.RULE,
    returned_variables.RULE,
    braces.RULE,
    booleans.RULE,
    integers.RULE,
    floats.RULE,
    scanned_types.RULE,
)
# `strict` has passes of its own in the place of these, for every function whose flow they can follow.
CONTROL_RULES = (conditions.RULE, for_loops.RULE, loop_variables.RULE, returned_variables.RULE, braces.RULE)
TYPE_AND_IO_RULES = tuple(rule for rule in RULES if rule not in CONTROL_RULES)
