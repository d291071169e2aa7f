/* The flags of ericw-tools' light that choose what is stored. */
#ifndef CLEAVE_COMPAT_LIGHT_OUTPUTS_H
#define CLEAVE_COMPAT_LIGHT_OUTPUTS_H

#include <cleave/compile.h>

/* False, and no change, for any other flag. `value` may be NULL. Where it is wrong, `expected` is set. */
bool take_output_flag(clv_compile_options *options, const char *name, const char *value,
                      const char **expected);

/* Texels to a luxel, from a number of them or from a multiple of 16. Returns NULL, or what was expected. */
const char *take_scaled_texels(uint32_t *texels, const char *value, double factor);

#endif
