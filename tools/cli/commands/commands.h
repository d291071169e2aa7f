/* The subcommands. Each takes the arguments from its own name on, and returns the exit status. */
#ifndef CLEAVE_COMMANDS_COMMANDS_H
#define CLEAVE_COMMANDS_COMMANDS_H

#include "common/compile_flags.h"

int run_compile(int argc, char **argv);
int run_vis(int argc, char **argv);
int run_verify(int argc, char **argv);
int run_light(int argc, char **argv);
int run_compare(int argc, char **argv);
int run_plot(int argc, char **argv);
int run_walk(int argc, char **argv);
int run_info(int argc, char **argv);
int run_trace(int argc, char **argv);
int run_clash(int argc, char **argv);
int run_export(int argc, char **argv);
int run_generate(int argc, char **argv);

/* The same for this program under ericw-tools' names. */
int run_as_qbsp(int argc, char **argv);
int run_as_vis(int argc, char **argv);
int run_as_light(int argc, char **argv);

/* And under those of Half-Life's tools. */
int run_as_hlcsg(int argc, char **argv);
int run_as_hlbsp(int argc, char **argv);
int run_as_hlvis(int argc, char **argv);
int run_as_hlrad(int argc, char **argv);

/* The work of info, vis and light, under any name. Each returns the exit status. */
int describe_level(const char *path, bool as_json);
int vis_level(const char *path, clv_compile_options options, uint32_t hidden);
int light_level(const char *path, clv_compile_options options, uint32_t hidden);

#endif
