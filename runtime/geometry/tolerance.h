/* Every tolerance: how near counts as the same, and what keeps arithmetic finite. They are in map units
 * unless they say otherwise. Defaults, and the weights that tune a method, stay beside their code. */
#ifndef CLV_GEOMETRY_TOLERANCE_H
#define CLV_GEOMETRY_TOLERANCE_H

/* ---- points and planes ---- */

/* No brush may reach further from the origin. A float still resolves 1/64 unit there. */
#define CLV_WORLD_LIMIT 262144.0

/* A distance this small is the rounding error of doubles. */
#define CLV_ROUNDING 1e-7

/* A side that is this near to a plane lies in it as it is. */
#define CLV_UNMOVED (CLV_ROUNDING / 4)

/* Points this close in a polygon are one point, reached by two chains of rounding. */
#define CLV_SAME_POINT (10 * CLV_ROUNDING)

/* No leaf is made thinner, so that its portals stand well clear of rounding. */
#define CLV_THINNEST_LEAF (100 * CLV_ROUNDING)

/* Surfaces and corners this close are in the same place. It is above the noise in editors' files
 * and the spacing of floats within 32768 of the origin, and below anything built on purpose. */
#define CLV_TOUCHING (1.0 / 256)

/* A brush's side moves this far, at most, to share a plane with another's or to lie on the grid. */
#define CLV_SNAP (CLV_TOUCHING / 4)

/* Planes whose angle has a smaller sine are parallel: where they cross is not a real edge. */
#define CLV_PARALLEL_SINE 1e-4

/* Where two sides of a brush meet at a smaller angle, snapping one would move their crease by a quarter unit.
 */
#define CLV_FAINT_CREASE (4 * CLV_SNAP)

/* Planes within about eight degrees of parallel, which is above this cosine, can lie close together
 * over a wide area, and where they cross is sensitive to rounding. */
#define CLV_SHALLOW_COSINE 0.99

/* Unit normals whose components all differ by less are one direction. Across a map 8192 units
 * wide it moves a plane by far less than CLV_TOUCHING. */
#define CLV_SAME_NORMAL 1e-8

/* A brush needs no bevel whose normal is this near to one that it has. */
#define CLV_SAME_BEVEL (100 * CLV_SAME_NORMAL)

/* The squared length of a normal in a .bsp is this near to 1, or the file is damaged. */
#define CLV_STORED_NORMAL 0.01

/* Planes of one direction whose distances differ by less are one plane. */
#define CLV_SAME_PLANE (CLV_TOUCHING / 32)

/* Bounds in float are this far from exact, at most. */
#define CLV_FLOAT_BOUNDS 0.125f

/* Corners of faces that lie this close become one vertex, and so near an edge they join it. Two
 * polygons may each be off by CLV_TOUCHING, and floats round both. */
#define CLV_WELD (4 * CLV_TOUCHING)

/* No corner of a welded face lies further beyond the line of one of its edges. */
#define CLV_DENT (3 * CLV_WELD)

/* Rounding its planes to floats draws the sharp edge of a leaf out by no more than this. */
#define CLV_LONGEST_FIN 0.1

/* ---- meshes ---- */

/* A mesh's corners this near a plane lie in it: files keep them as floats, or as few digits. */
#define CLV_FLAT (2 * CLV_TOUCHING)

/* Texture coordinates this close look the same, in texels; and a mesh's, in repeats of its picture. */
#define CLV_SAME_TEXEL (1.0 / 16)
#define CLV_SAME_UV (1.0 / 2048)

/* Cosines, for a mesh's own normals. Within half a degree of their plane's they are flat, and within two
 * degrees of each other they shade alike. One within three degrees of lying in its plane is a fault. */
#define CLV_FLAT_NORMAL 0.99996
#define CLV_SAME_SHADING 0.9994
#define CLV_GRAZING_NORMAL 0.05

/* Polygons that lie in one plane face the same way if the cosine between their normals is above this. */
#define CLV_SAME_FACING 0.99

/* The thickness of the solid that lets a surface block sight. A sweep stops short of it. */
#define CLV_SCREEN (1.0 / 64)

/* A mesh's surface within this of a node's plane, or of a solid's side, is on it. */
#define CLV_SHEET_ON_PLANE (2 * CLV_SCREEN)

/* A model whose floats are further apart than this part of its size is visibly rounded. */
#define CLV_COARSE_MESH 5e-5

/* A map's projection stretches a site by less than this part. A scale further from 1 is one of units. */
#define CLV_MAP_SCALE_RANGE 0.01

/* A rim that is flat to this part of its size is the open end of a solid, such as a pipe. */
#define CLV_FLAT_END 1e-3

/* ---- Quake 3's surfaces ---- */

/* Its compilers snap and weld vertices, which leaves a face up to this far off its brush. */
#define CLV_DRAWN_OFF_BRUSH 0.25

/* A file's own bevels may shave a brush, and leave its side this far inside the solid of the tree. */
#define CLV_SHAVED 0.5

/* A patch's triangles lie about this near to the curve, as the game's do. */
#define CLV_PATCH_ERROR 1.0

/* The game moves its players against triangles that are nearer to the curve than this. */
#define CLV_FACET_ERROR 16.0

/* Border vertices this close are one, and a curve that bulges no more is straight. The game's figure. */
#define CLV_PATCH_WELD 0.1

/* ---- the outside fill ---- */

/* A narrower crack is not a leak. Maps made with the established compilers rely on this figure. */
#define CLV_HAIRLINE 0.2

/* ---- visibility ---- */

/* A sight line that clears a portal's edge by less than about this counts as blocked. */
#define CLV_GRAZE 0.01f

/* A sight line that clears every edge by this much is surely past that allowance. */
#define CLV_CLEAR_SIGHT 0.025

/* A portal that rises no further over the plane of the one before it is flush with that. */
#define CLV_FLUSH_PORTAL (8 * CLV_GRAZE)

/* A shorter edge, or a steeper slope, gives a shaft no plane. Leaving one out only widens the shaft. */
#define CLV_SHAFT_EDGE_SQUARED 1e-3f
#define CLV_SHAFT_SLOPE 1e4f

/* These choose the directions of a window's outline. Any choice gives an outline that holds the window. */
#define CLV_OUTLINE_COSINE 0.999f
#define CLV_OUTLINE_EDGE_SQUARED 1e-6f
#define CLV_OUTLINE_SINE (-1e-3f)

/* Lets two beams of no volume merge. */
#define CLV_LEAST_BEAM_VOLUME 1e-3f

/* Of a corner in a random point of a portal, which keeps the point off the very edge. */
#define CLV_LEAST_CORNER_WEIGHT 2e-5f

/* These keep divisors from being 0: a normal's length, a corner's height over a plane, and the difference
 * in height between an edge's ends. */
#define CLV_LEAST_LENGTH_SQUARED 1e-12f
#define CLV_LEAST_HEIGHT 1e-4f
#define CLV_LEAST_DROP 1e-9f

/* ---- verify and clash ---- */

/* Verifying a level: places this close are the same, as welding and floats move corners; and a hole,
 * a wall or an overlap is a fault only if it is larger than a hairline. A wedge that counts as one is
 * twice as thick at its wide end. */
#define CLV_VERIFY_SLACK 0.05
#define CLV_VERIFY_DEPTH (2 * (CLV_HAIRLINE + CLV_VERIFY_SLACK))

/* How far Quake 2's tools may move a corner of a face: they weld those within half a unit along each axis. */
#define CLV_QUAKE2_WELD 1.0

/* Map units: a clash that has grown or moved by no more is as it was, whatever its tolerance. Another export
 * rounds otherwise. */
#define CLV_SAME_CLASH 0.016

/* A face's texture is misplaced only past this, so that another compiler's rounding is no fault. */
#define CLV_VERIFY_TEXELS 1.0

/* Surfaces in one place are flush if the cosine between their normals is above this. */
#define CLV_FLUSH_COSINE 0.999

/* The lean of a linear program's objective, which keeps ties from cycling. */
#define CLV_TIE_BREAK 1e-9

/* ---- light ---- */

/* Light is sampled this far off a face, and this far inside its edges. */
#define CLV_SAMPLE_LIFT 1.0f
#define CLV_SAMPLE_INSET 0.5f

/* A sample any nearer to solid is buried in it. */
#define CLV_SAMPLE_CLEARANCE 0.05f

/* A luxel that lies off its face is not sampled on a face further away, however coarse the lightmap. */
#define CLV_FARTHEST_HOST 128.0

/* A point this far under a floor, or past its edge, still takes its light. */
#define CLV_FLOOR_MARGIN 0.03125

/* A place this near a lightmap's edge, in luxels, is on it. */
#define CLV_LUXEL_MARGIN 1e-3

/* A luxel that would be larger than this is of a texture that is seen edge on. */
#define CLV_LARGEST_LUXEL (16 * CLV_WORLD_LIMIT)

/* Shadow casters reach this far past their edges, and more far from the origin, so that none gape. */
#define CLV_CASTER_OVERLAP 0.01

/* A strip of solid that faces leave bare casts no shadow of its own if it is this narrow. */
#define CLV_BARE_SLIVER 0.1

/* A surface this near a lamp does not shade it, and a lamp in solid moves up to the second figure. */
#define CLV_LAMP_ON_SURFACE 0.02f
#define CLV_LAMP_NUDGE 2.0

/* A ray that meets two faces of glass this near each other has met the edge between them. */
#define CLV_SAME_PANE 0.25f

/* Faces whose normals agree this well are lit as one flat surface. It is about half a degree. */
#define CLV_FLAT_COSINE 0.99996f

/* In degrees. An edge of exactly the smoothing angle is smoothed. */
#define CLV_SAME_ANGLE 0.01

/* Light from behind a surface still counts up to these cosines, so that rounding does not decide what is
 * lit. A sun's is that of ericw-tools: maps count on a sun half a degree behind a wall to light it. */
#define CLV_GRAZING_LIGHT 1e-3f
#define CLV_GRAZING_SUN 1e-2f

/* A lamp reaches as far as it gives this much, in the units of the `light` key. */
#define CLV_FAINTEST_LIGHT 0.01

/* What a luxel that lies wholly off its face counts for, in a mean. */
#define CLV_LEAST_LUXEL_COVER 1e-3f

/* A ray that moves slower along an axis takes this long to cross a unit, in place of for ever. */
#define CLV_LEAST_SPEED 1e-20f
#define CLV_LONGEST_TIME 1e20f

/* A luxel whose probes weigh less in all takes its patch's bounced light. */
#define CLV_LEAST_PROBE_WEIGHT 1e-4f

/* Light rounds down to bytes, as in other compilers, but not for an error this small. */
#define CLV_BYTE_ROUNDING (1.0f / 64)

/* ---- queries and movement ---- */

/* A box of a node or a leaf may be this much too small: some compilers round it to the nearest unit. */
#define CLV_BOUNDS_ROUNDING 1.0

/* A sweep stops this far short of a surface, as in Quake, so that the next one starts clear of it. */
#define CLV_SWEEP_GAP (1.0 / 32)

/* A sweep that comes this near has hit, so that rounding its end to float cannot put it inside. */
#define CLV_SWEEP_SKIN (1.0 / 128)

/* A player who is not rising stands on a floor that is this near. */
#define CLV_GROUND_REACH (4 * CLV_SWEEP_GAP)

/* A sliding box leaves a slope at this share of its speed, so that rounding cannot turn it back in. */
#define CLV_REBOUND 1e-4

/* A wall whose unit normal has less of an upward part than this was meant to be upright. */
#define CLV_PLUMB 1e-3

/* Two surfaces whose unit normals add up to less than this face each other, with no angle to back out of. */
#define CLV_OPPOSED_NORMALS 0.01

/* The rounding of a few steps in float, as a share of the largest value in them. */
#define CLV_FLOAT_SLOP 1e-6

/* How far the dot products of a box's axes may be from 0 and 1. */
#define CLV_SKEW 1e-3

/* Points that are flat to this share of their width have no convex hull. */
#define CLV_THINNEST_HULL 1e-4

/* Facets of a convex hull whose unit normals are this near are one side: it is above what its grid rounds. */
#define CLV_SAME_HULL_SIDE 1e-5

/* Of a sweep's way. A body that is met this soon after another is traced in full, in case they tie. */
#define CLV_NEARLY_TIED 1e-3

/* The search for a way out of solid ends this far away. */
#define CLV_FARTHEST_WAY_OUT 4096.0

/* ---- offsets that keep off the round figures where maps are built ----
 * Any such value would do, but each decides ties, so changing one changes the bytes of a level. */

/* Of the walls between the buckets of spatial hashes, in buckets. */
#define CLV_OFF_GRID_PLANE 0.37
#define CLV_OFF_GRID_VERTEX 0.43
#define CLV_OFF_GRID_EDGE 0.4321

/* Of a plane that halves a leaf, from a whole unit. */
#define CLV_OFF_GRID_HALVING 0.4375

/* Of a measuring eye from its square's corner, in squares. */
#define CLV_OFF_GRID_EYE 0.4871

/* Of a point from a cluster's centre, in units; and from a shell's, in hairlines. */
#define CLV_OFF_GRID_CLUSTER_EYE 0.013f, 0.026f, 0.039f
#define CLV_OFF_GRID_SHELL 0.37, 0.23, 0.31

/* How far a model's bounds in a file may be from its brushes'. Other compilers round them to whole units. */
#define CLV_SAME_BOUNDS 1.0

#endif
