/* The compiler: from a .map or a mesh to a level, and the PVS and lightmaps of a level.
 *
 * Results are the same bytes on any number of threads and with either set of kernels. Threads come
 * from OpenMP, whose runtime ends the process if the system refuses to start one. */
#ifndef CLEAVE_COMPILE_H
#define CLEAVE_COMPILE_H

#include <cleave/algorithms.h>
#include <cleave/level.h>

CLV_BEGIN_API

/* ---- what the compiler has to say ---- */

typedef enum { CLV_NOTE, CLV_WARNING } clv_severity;

typedef struct {
    clv_severity severity;
    const char *text; /* "FILE:LINE: warning: what, at (X Y Z); what to do" */
    const char *file;
    uint32_t line;            /* 0 where none applies */
    const clv_vec3 *position; /* NULL where none applies */
} clv_message;

typedef struct {
    const char *name;
    uint64_t value;
} clv_count;

typedef struct {
    const char *name;
    double seconds;
    const clv_count *counts;
    uint32_t count_count;
} clv_stage;

/* The way out of a map that is not sealed. */
typedef struct {
    const clv_vec3 *trail; /* from an entity to the outside */
    uint32_t trail_count;
    clv_vec3 position;   /* the middle of the opening, or else the entity */
    bool has_opening;    /* false where the entity simply stands outside */
    clv_vec3 opening[4]; /* the corners of the narrowest one on the way */
} clv_leak;

/* Any function may be NULL. They run on the calling thread, and their arguments last only for the call. */
typedef struct {
    void *user;
    void (*message)(void *user, const clv_message *message);
    void (*progress)(void *user, const char *stage, float fraction);
    void (*stage_done)(void *user, const clv_stage *stage);
    void (*leak)(void *user, const clv_leak *leak);
    void (*missing_texture)(void *user, const char *name);
    /* Each WAD, PAK, picture, palette or placed file, before it is read. These two may repeat. */
    void (*file_used)(void *user, const char *path);
    /* Each place where one was sought in vain. The name would match in any case, and with either slash. */
    void (*file_missing)(void *user, const char *folder, const char *name);
} clv_observer;

/* ---- options ---- */

typedef enum {
    CLV_VIS_NONE, /* everything is visible from everywhere */
    CLV_VIS_FAST, /* conservative, but looser */
    CLV_VIS_FULL,
    /* For study and comparison. */
    CLV_VIS_FLOOD,    /* all that lies beyond each portal; conservative, and very loose */
    CLV_VIS_TEXTBOOK, /* recursive portal flow on one thread; conservative, and can take hours */
    CLV_VIS_SAMPLED,  /* only what sight lines find: NOT conservative */
} clv_vis_quality;

typedef enum { CLV_UP_AUTO, CLV_UP_Y, CLV_UP_Z } clv_up_axis;

/* A worldspawn key for lighting, such as {"_bouncescale", "2"}. */
typedef struct {
    const char *name, *value;
} clv_setting;

/* What the lightmaps show. */
typedef enum {
    CLV_VIEW_LIGHT,
    CLV_VIEW_DIRT,     /* on full light, whatever the lamps */
    CLV_VIEW_PHONG,    /* smoothed normals, as colours */
    CLV_VIEW_BOUNCE,   /* bounced light alone */
    CLV_VIEW_EMITTERS, /* what each surface gives off to bounce */
    CLV_VIEW_OCCLUDED, /* the luxels that are buried in solid */
    CLV_VIEW_MOTTLE,   /* the pattern of _minlight_mottle */
} clv_light_view;

/* How finely bounced light and glowing surfaces are sampled. */
typedef enum { CLV_QUALITY_DEFAULT, CLV_QUALITY_LOW, CLV_QUALITY_MEDIUM, CLV_QUALITY_HIGH } clv_light_quality;

/* Bits of clv_light_options.storage. */
enum {
    CLV_STORE_HDR_LIT = 1 << 0,     /* the .lit is HDR, which not every engine reads; this implies `hdr` */
    CLV_STORE_LUX = 1 << 1,         /* a .lux too; this implies `directions` */
    CLV_STORE_NO_LIT = 1 << 2,      /* colours are only in the .bsp */
    CLV_STORE_NO_FALLBACK = 1 << 3, /* no grey light, and none at the format's own density beside another */
    CLV_STORE_NO_LIGHT = 1 << 4,    /* switchable lights get their styles, and nothing is lit */
    /* For clv_light_file: the .bsp stays as it is, and the .lit and .lux fit its lightmaps and styles. */
    CLV_STORE_ONLY_LIT = 1 << 5,
};

typedef struct {
    bool enabled;
    uint32_t supersample;        /* 2 or 4 samples along each side of a luxel; less for one */
    uint32_t soften;             /* blurs shadows by this many samples */
    int32_t bounces;             /* negative for as many as the map asks */
    bool dirt;                   /* darkens corners, even where the map does not ask */
    const clv_setting *settings; /* these override the map's own */
    uint32_t setting_count;

    /* Lightmaps at another density, in units or else in texels. With 0 for both, the map's keys decide. */
    float luxel_size;      /* brushes may still have their own */
    uint32_t luxel_texels; /* a power of two, for every face */
    bool hdr;              /* also stores light that is brighter or finer than a byte can say */
    bool directions;       /* also stores where each luxel's light comes from */
    bool grid;             /* also stores light in open space, for clv_light_at */
    clv_vec3 grid_spacing; /* along each axis; 0 for 32 units */
    clv_light_view view;
    clv_light_quality quality;
    uint32_t storage;
} clv_light_options;

/* Lets a compile reuse what an edit cannot have changed: the trees and faces while the brushes and the
 * regions that entities occupy stay the same, the PVS while the portals do, and the lightmaps that no
 * changed lamp reaches. The result is that of a compile without it, byte for byte. One compile at a
 * time may use it; levels do not depend on it. */
typedef struct clv_cache clv_cache;

clv_cache *clv_cache_create(clv_error *error);
void clv_cache_free(clv_cache *cache);

/* Bits of clv_compile_options.flags. */
enum {
    CLV_OMIT_DETAIL = 1 << 0, /* these four leave out the brushes of one class of detail */
    CLV_OMIT_DETAIL_WALL = 1 << 1,
    CLV_OMIT_DETAIL_FENCE = 1 << 2,
    CLV_OMIT_DETAIL_ILLUSIONARY = 1 << 3,
    CLV_DETAIL_AS_STRUCTURE = 1 << 4, /* the detail that is left seals the map and blocks sight */
    CLV_KEEP_OUTSIDE = 1 << 5,        /* nothing is filled, and so nothing leaks */
    CLV_EMPTY_CLIP_HULLS = 1 << 6,    /* boxes collide only with the level's list of brushes */
    CLV_OMIT_TEXTURE_PIXELS = 1 << 7, /* textures keep their names and sizes */
    CLV_UNLIT_LIQUIDS = 1 << 8,       /* but for those of an entity that asks for light */
    CLV_ALWAYS_RGB_LIGHT = 1 << 9,    /* coloured light is stored even where all of it is white */
    /* For a quick look while editing: direct light is exact, and bounced light is that of the cache's last
     * full compile of the same geometry, or none. A full compile that follows reuses the direct light. */
    CLV_DRAFT_LIGHT = 1 << 10,
    /* For a quicker look still: geometry that the cache did not have comes at once, with no PVS or light.
     * Such a compile reports the stage "hulls", where any other reports "reuse". */
    CLV_DRAFT_GEOMETRY = 1 << 11,
    /* For Half-Life: a texture from a WAD3 stays there, and players need that file. See `embedded_wads`. */
    CLV_REFER_TO_WADS = 1 << 12,
    CLV_KEEP_UNUSED_WADS = 1 << 13, /* with that: the level names each WAD of the map's, used or not */
};

/* How far a slope stands out in the clip hulls, where engines move a box as a point. */
typedef enum {
    CLV_CLIP_EXACT,   /* the box touches it with a corner; hlcsg's "simple" */
    CLV_CLIP_CENTRED, /* on a slope that can be walked, with the middle of its sole; "precise" */
    CLV_CLIP_ROUNDED, /* its corners sink into every slope; "normalized" */
} clv_clip_type;

/* Start from clv_compile_defaults(): later releases add members. */
typedef struct {
    clv_vis_quality vis;
    clv_light_options light;
    bool allow_leaks;         /* a map that leaks compiles, with no PVS */
    bool strict;              /* any warning fails the compile */
    bool keep_omitted_layers; /* compile TrenchBroom layers that are marked "omit from export" */
    bool force_bsp2;          /* the format's variant with higher limits: BSP2, or Quake 2's QBSP */
    uint32_t silent; /* CLV_WATER, CLV_SLIME, CLV_LAVA and CLV_SKY: those that make no ambient sound */

    const char *const *wad_paths; /* folders to search for WADs, before the map's own */
    uint32_t wad_path_count;
    const char *game;    /* a game's folder, searched for WADs and gfx/palette.lmp */
    const char *palette; /* a file of 768 bytes */

    clv_split_options splitter;
    const char *portal_file;   /* for clv_vis_file: a .prt to use, whatever portals the level has */
    clv_vis_solver vis_solver; /* where it has a function, that replaces any method but CLV_VIS_NONE */

    /* For a mesh. By default they come from its format, or else from a guess that a note states. */
    double scale; /* map units in one of its own; CLV_METRE for one in metres */
    clv_up_axis up;

    clv_cache *cache;      /* or NULL */
    uint32_t threads;      /* 0 for one on each core */
    bool portable_kernels; /* leave AVX2 unused */
    clv_observer observer;
    uint32_t flags;
    /* Or NULL. Asked now and then, as the observer is and with its `user`. Once it says so, a compile fails
     * with CLV_ERROR_STOPPED, and the cache keeps the stages that were finished. */
    bool (*should_stop)(void *user);

    clv_dialect target; /* the game to compile for: any but Quake 3. Work on a .bsp follows the file. */
    clv_clip_type clip_type;
    /* With CLV_REFER_TO_WADS: a WAD whose path has one of these texts in it, in any case, is embedded. */
    const char *const *embedded_wads;
    uint32_t embedded_wad_count;
    /* IfcOpenShell's IfcConvert, by its path or by its name on the PATH; or "none" to read IFC without it. If
     * NULL, the environment's CLEAVE_IFCCONVERT says the same, and else it is sought on the PATH. */
    const char *ifc_converter;
} clv_compile_options;

clv_compile_options clv_compile_defaults(void);

/* ---- the work ---- */

/* Whether a file is taken as a mesh: .obj, .gltf, .glb, .stl, .ply or .ifc. Any other is a .map. */
bool clv_is_mesh_path(const char *path);

/* Returns a level to query or save, or NULL. The error's code is CLV_ERROR_LEAK for a leak. */
clv_level *clv_compile(const char *map_path, const clv_compile_options *options, clv_error *error);

/* The same from memory. `name` is used in messages, and WADs are sought from its folder. */
clv_level *clv_compile_memory(const void *text, size_t size, const char *name,
                              const clv_compile_options *options, clv_error *error);

/* Replaces the PVS of a .bsp from any compiler, in place. The portals are the file's own, or else
 * those of the .prt beside it. Everything else in the file is kept. If another run replaces the file
 * meanwhile, this fails and leaves that one. */
bool clv_vis_file(const char *bsp_path, const clv_compile_options *options, clv_error *error);

/* Replaces the lightmaps of a .bsp from any compiler, in place, and its .lit and .lux in the same
 * step. A note names the lumps and files of light that it drops. It leaves a newer file as clv_vis_file does.
 */
bool clv_light_file(const char *bsp_path, const clv_compile_options *options, clv_error *error);

/* Replaces the entities of a .bsp with a map's, in place. Its PVS and lightmaps stay, and each switchable
 * light keeps its style. Warns where brushes have changed, and fails where a brush entity has no model.
 * With no map, it only gives styles to the switchable lights of a file that lacks them. It leaves
 * a newer file as clv_vis_file does, and fails where the .bsp is also a file that the map names. */
bool clv_update_entities(const char *map_path, const char *bsp_path, const clv_compile_options *options,
                         clv_error *error);

/* How far a lamp lights a surface that faces it, with no shadows or bounce. Either may be infinite. */
typedef struct {
    clv_vec3 origin;
    float reach;        /* where it ends; or for one that never does, where it gives 1/16 of full light */
    float bright_reach; /* where it gives half of full light; 0 where it never does */
    bool is_spot;
    clv_vec3 aim;
    float cone; /* in degrees, from side to side */
} clv_lamp_info;

/* Reads an entity as the lighting of the level's game does with its default options. False for one that gives
 * no light from a point, such as a sun, and in a Quake 3 level. */
bool clv_describe_lamp(const clv_level *level, uint32_t entity, clv_lamp_info *info);

/* Writes a level's coloured light beside `bsp_path` as a .lit, for engines that do not read it from
 * the .bsp. Where all light is white it removes that file, which would be out of date. It does the same
 * for a .lux. */
bool clv_save_lit(const clv_level *level, const char *bsp_path, clv_error *error);

typedef struct {
    bool portals;         /* a .prt, if the level has any */
    bool texinfo;         /* a .texinfo.json: its brushes' light keys, for ericw-tools' vis and light */
    const clv_leak *leak; /* or NULL; as clv_save_leak writes it */
} clv_side_files;

/* Saves a level with its .lit and the side files that are wanted, and removes the others. Neither a failure
 * nor another run that saves at the same time leaves a file of one level beside the .bsp of another. */
bool clv_save_with_side_files(const clv_level *level, const char *bsp_path, const clv_side_files *wanted,
                              clv_error *error);

/* Writes a leak's trail beside `bsp_path` as a .pts, and its opening as a .leak.prt, for an editor. */
bool clv_save_leak(const clv_leak *leak, const char *bsp_path, clv_error *error);

/* Writes a level's portals as a .prt, for an editor or another vis. Fails if it has none. */
bool clv_save_portals(const clv_level *level, const char *path, clv_error *error);

/* Finds the palette for a level that has none: options->palette, then gfx/palette.lmp, loose or in
 * a PAK, under options->game or a folder above `path`. Failing that it gives Cleave's own, with a
 * note. False only where options->palette cannot be used, or memory runs out. */
bool clv_find_palette(const char *path, const clv_compile_options *options, clv_palette *palette,
                      clv_error *error);

CLV_END_API

#endif
