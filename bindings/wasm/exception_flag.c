// Our code seeks the flag that says "an exception was thrown" among the thread-local variables.
// Once there are any others, an old linker finds it there only if it too was compiled for threads;
// otherwise nothing is ever caught.
#include "emscripten_exception_builtins.c"

// In a program without threads, that linker adds the start of the data, 1024, to the flag's address
// twice. This gives the flag room to land in, where it would otherwise overwrite a constant.
__attribute__((used)) thread_local char petri_room_for_exception_flag[2048];
