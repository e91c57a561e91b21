"""One module for each idiom that the normal form erases."""

from np_core.rewrite.idioms import (
    aliases,
    arrays,
    booleans,
    braces,
    c_input,
    c_output,
    char_arrays,
    conditions,
    file_streams,
    floats,
    for_loops,
    integers,
    loop_variables,
    main_return,
    output_text,
    stream_sync,
    unused,
)

# Changes whenever some file's normal form does; a model records the one that it was trained with.
NORMALIZER_VERSION = 1

# The terms of the order function, most significant first: a rule may create work only for those after it.
RULES = (
    conditions.RULE,
    unused.RULE,
    aliases.RULE,
    file_streams.INPUT_RULE,
    file_streams.OUTPUT_RULE,
    for_loops.RULE,
    stream_sync.RULE,
    c_input.RULE,
    c_output.RULE,
    output_text.RULE,
    char_arrays.RULE,
    arrays.RULE,
    main_return.RULE,
    loop_variables.RULE,
    braces.RULE,
    booleans.RULE,
    integers.RULE,
    floats.RULE,
)
