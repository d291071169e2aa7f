/* IfcOpenShell's IfcConvert, which makes triangles of an IFC's shapes. */
#ifndef CLV_IFC_CONVERTER_H
#define CLV_IFC_CONVERTER_H

#include "source/import/ifc/complaints.h"
#include "source/import/ifc/products.h"

/* The program's full path, or NULL where there is none. Fails where a setting names one that is not there. */
bool clv_ifc_find_converter(clv_arena *arena, clv_context *context, const char **program);

/* Of its formats, OBJ keeps doubles. It is in metres, with a group named id-N for the product #N. */
typedef struct {
    clv_span obj, mtl; /* empty where it made no shape */
    clv_ifc_complaints complaints;
} clv_ifc_conversion;

typedef struct {
    const char *program;
    const clv_step_file *file;
    const clv_ifc_products *products;
    bool wants_normals;
} clv_ifc_request;

bool clv_ifc_convert(clv_arena *arena, const clv_ifc_request *request, clv_context *context,
                     clv_ifc_conversion *made);

#endif
