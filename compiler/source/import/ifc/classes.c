#include "source/import/ifc/classes.h"

/* The products of IFC 2x3, 4 and 4x3. A site's shape is its terrain. */
// clang-format off
static const char *const physical[] = {
    "IfcActuator", "IfcAirTerminal", "IfcAirTerminalBox", "IfcAirToAirHeatRecovery", "IfcAlarm",
    "IfcAudioVisualAppliance", "IfcBeam", "IfcBeamStandardCase", "IfcBearing", "IfcBoiler", "IfcBorehole",
    "IfcBuildingElement", "IfcBuildingElementPart", "IfcBuildingElementProxy", "IfcBuiltElement",
    "IfcBurner", "IfcCableCarrierFitting", "IfcCableCarrierSegment", "IfcCableFitting", "IfcCableSegment",
    "IfcCaissonFoundation", "IfcChiller", "IfcChimney", "IfcCivilElement", "IfcCoil", "IfcColumn",
    "IfcColumnStandardCase", "IfcCommunicationsAppliance", "IfcCompressor", "IfcCondenser", "IfcController",
    "IfcConveyorSegment", "IfcCooledBeam", "IfcCoolingTower", "IfcCourse", "IfcCovering", "IfcCurtainWall",
    "IfcDamper", "IfcDeepFoundation", "IfcDiscreteAccessory", "IfcDistributionBoard",
    "IfcDistributionChamberElement", "IfcDistributionControlElement", "IfcDistributionElement",
    "IfcDistributionFlowElement", "IfcDoor", "IfcDoorStandardCase", "IfcDuctFitting", "IfcDuctSegment",
    "IfcDuctSilencer", "IfcEarthworksElement", "IfcEarthworksFill", "IfcElectricAppliance",
    "IfcElectricDistributionBoard", "IfcElectricDistributionPoint", "IfcElectricFlowStorageDevice",
    "IfcElectricFlowTreatmentDevice", "IfcElectricGenerator", "IfcElectricMotor", "IfcElectricTimeControl",
    "IfcElectricalElement", "IfcElementAssembly", "IfcEnergyConversionDevice", "IfcEngine",
    "IfcEquipmentElement", "IfcEvaporativeCooler", "IfcEvaporator", "IfcFan", "IfcFastener", "IfcFilter",
    "IfcFireSuppressionTerminal", "IfcFlowController", "IfcFlowFitting", "IfcFlowInstrument",
    "IfcFlowMeter", "IfcFlowMovingDevice", "IfcFlowSegment", "IfcFlowStorageDevice", "IfcFlowTerminal",
    "IfcFlowTreatmentDevice", "IfcFooting", "IfcFurnishingElement", "IfcFurniture", "IfcGeographicElement",
    "IfcGeomodel", "IfcGeoslice", "IfcGeotechnicalStratum", "IfcHeatExchanger", "IfcHumidifier",
    "IfcImpactProtectionDevice", "IfcInterceptor", "IfcJunctionBox", "IfcKerb", "IfcLamp",
    "IfcLightFixture", "IfcLiquidTerminal", "IfcMechanicalFastener", "IfcMedicalDevice", "IfcMember",
    "IfcMemberStandardCase", "IfcMobileTelecommunicationsAppliance", "IfcMooringDevice",
    "IfcMotorConnection", "IfcNavigationElement", "IfcOutlet", "IfcPavement", "IfcPile", "IfcPipeFitting",
    "IfcPipeSegment", "IfcPlate", "IfcPlateStandardCase", "IfcProjectionElement", "IfcProtectiveDevice",
    "IfcProtectiveDeviceTrippingUnit", "IfcProxy", "IfcPump", "IfcRail", "IfcRailing", "IfcRamp",
    "IfcRampFlight", "IfcReinforcedSoil", "IfcReinforcingBar", "IfcReinforcingMesh", "IfcRoof",
    "IfcSanitaryTerminal", "IfcSensor", "IfcShadingDevice", "IfcSign", "IfcSignal", "IfcSite", "IfcSlab",
    "IfcSlabElementedCase", "IfcSlabStandardCase", "IfcSolarDevice", "IfcSpaceHeater", "IfcStackTerminal",
    "IfcStair", "IfcStairFlight", "IfcSurfaceFeature", "IfcSwitchingDevice", "IfcSystemFurnitureElement",
    "IfcTank", "IfcTendon", "IfcTendonAnchor", "IfcTendonConduit", "IfcTrackElement", "IfcTransformer",
    "IfcTransportElement", "IfcTubeBundle", "IfcUnitaryControlElement", "IfcUnitaryEquipment", "IfcValve",
    "IfcVehicle", "IfcVibrationDamper", "IfcVibrationIsolator", "IfcWall", "IfcWallElementedCase",
    "IfcWallStandardCase", "IfcWasteTerminal", "IfcWindow", "IfcWindowStandardCase"};

static const char *const notional[] = {
    "IfcAlignment", "IfcAlignmentCant", "IfcAlignmentHorizontal", "IfcAlignmentSegment",
    "IfcAlignmentVertical", "IfcAnnotation", "IfcBridge", "IfcBridgePart", "IfcBuilding",
    "IfcBuildingStorey", "IfcChamferEdgeFeature", "IfcDistributionPort", "IfcEarthworksCut",
    "IfcExternalSpatialElement", "IfcFacility", "IfcFacilityPart", "IfcFacilityPartCommon", "IfcGrid",
    "IfcLinearElement", "IfcLinearPositioningElement", "IfcMarineFacility", "IfcMarinePart",
    "IfcOpeningElement", "IfcOpeningStandardCase", "IfcRailway", "IfcRailwayPart", "IfcReferent", "IfcRoad",
    "IfcRoadPart", "IfcRoundedEdgeFeature", "IfcSpace", "IfcSpatialZone", "IfcStructuralCurveAction",
    "IfcStructuralCurveConnection", "IfcStructuralCurveMember", "IfcStructuralCurveMemberVarying",
    "IfcStructuralCurveReaction", "IfcStructuralLinearAction", "IfcStructuralLinearActionVarying",
    "IfcStructuralPlanarAction", "IfcStructuralPlanarActionVarying", "IfcStructuralPointAction",
    "IfcStructuralPointConnection", "IfcStructuralPointReaction", "IfcStructuralSurfaceAction",
    "IfcStructuralSurfaceConnection", "IfcStructuralSurfaceMember", "IfcStructuralSurfaceMemberVarying",
    "IfcStructuralSurfaceReaction", "IfcVirtualElement", "IfcVoidingFeature"};
// clang-format on

bool clv_ifc_list_classes(clv_arena *arena, clv_name_table *classes) {
    *classes = (clv_name_table){.ignores_case = true};
    for (uint32_t i = 0; i < CLV_COUNT_OF(physical); i++) clv_name_table_add(arena, classes, physical[i], i);
    for (uint32_t i = 0; i < CLV_COUNT_OF(notional); i++)
        clv_name_table_add(arena, classes, notional[i], (uint32_t)CLV_COUNT_OF(physical) + i);
    return !arena->exhausted;
}

clv_ifc_class clv_ifc_class_named(const clv_name_table *classes, const char *name) {
    const uint32_t known = clv_name_table_find(classes, name);
    if (known == CLV_NONE) return (clv_ifc_class){name, .is_physical = true};
    return (clv_ifc_class){classes->entries.at[known].name, true, known < CLV_COUNT_OF(physical)};
}
