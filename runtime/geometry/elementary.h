/* Elementary functions that give the same bits on every system, as libm's do not. They use only operations
 * whose results IEEE 754 defines. The errors are in units of the last place. */
#ifndef CLV_GEOMETRY_ELEMENTARY_H
#define CLV_GEOMETRY_ELEMENTARY_H

typedef struct {
    double sine, cosine;
} clv_sincos;

/* Within one unit, and exact at quarter turns. */
clv_sincos clv_sincos_of(double degrees);

/* Within three units. */
double clv_tangent_of(double degrees);

/* As atan2, in radians, for finite arguments. Within two units. */
double clv_atan2(double y, double x);

/* The greatest power of two that is not above a positive value. Zero and infinity stay as they are. */
double clv_power_of_two_below(double value);

/* For an exponent above 0. Within one unit. A base that is not above 0 comes back as it is. */
float clv_power(float base, float exponent);

/* The same for eight bases, in place, and faster. */
void clv_power8(float bases[8], float exponent);

#endif
