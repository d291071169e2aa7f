/* Compiles a .map into a .bsp, without light. */
#include <cleave/compile.h>

#include <stdio.h>

int main(int argc, char **argv) {
    clv_error error = {.message = "usage: bake IN.map OUT.bsp"};
    clv_compile_options options = clv_compile_defaults();
    options.light.enabled = false;
    clv_level *level = argc == 3 ? clv_compile(argv[1], &options, &error) : NULL;
    const bool done = level && clv_level_save(level, argv[2], &error);
    clv_level_free(level);
    if (!done) fprintf(stderr, "%s\n", error.message);
    return done ? 0 : 1;
}
