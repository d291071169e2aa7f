/* Maps are tuned by eye in ericw-tools, so these numbers are fitted to its results. Nothing else in the
 * lighting is. docs/lighting.md says how to fit them again. */
#ifndef CLV_SETUP_FITTED_H
#define CLV_SETUP_FITTED_H

/* ---- bounce ---- */

/* What a white surface gives off, of the light that it takes. */
#define CLV_REFLECTANCE 1.47f

/* A surface gets no brighter, as a source of bounced light, from within this distance. */
#define CLV_FULL_DISTANCE 128.0f

/* Bounced light leaves from the middle of as much of its surface as lies within this distance. */
#define CLV_SURFACE_RADIUS 140.0f

/* ---- Quake 2's area lights ---- */

/* A face that another compiler might have cut otherwise shines from pieces of this size. */
#define CLV_UNSURE_SPACING 128.0

/* On liquids and sky, which no compiler subdivides, those lie at this share of their way from the middle. */
#define CLV_UNSURE_SPREAD 0.6

/* ---- copies of a _surface light ---- */

/* In texels: how far apart ericw-tools cuts a wide sheet. */
#define CLV_CUT_SPACING 250.0

/* How many more lamps it makes for each notch in a wide sheet's outline. */
#define CLV_LAMPS_PER_NOTCH 2.0

#endif
