/* An IFC's unit of length, and its place on the map. The converter's meshes are in metres and on no map. */
#ifndef CLV_IFC_UNITS_H
#define CLV_IFC_UNITS_H

#include "source/import/ifc/step.h"
#include "source/import/soup.h"

typedef struct {
    const clv_step_record *record; /* NULL where the file has none */
    double metres;
} clv_ifc_unit;

/* The project's. Fails for one whose size the file does not give, and warns where there is none. */
bool clv_ifc_length_unit(const clv_step_file *file, clv_context *context, clv_ifc_unit *unit);

/* From an IfcMapConversion, or from the property set that stands for one in IFC 2x3. */
clv_georeference clv_ifc_map_conversion(clv_arena *arena, const clv_step_file *file, double metres,
                                        clv_context *context);

/* Older files give their place as the model's WorldCoordinateSystem. */
clv_georeference clv_ifc_world_system(const clv_step_file *file, double metres);

#endif
