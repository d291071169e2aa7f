#include "assets/names.h"

#include <string.h>

const char *clv_bare_texture_name(const char *texture) {
    const char *slash = strrchr(texture, '/');
    return slash && slash[1] ? slash + 1 : texture;
}
