find_package(PkgConfig REQUIRED)
pkg_check_modules(PICTURES REQUIRED IMPORTED_TARGET GLOBAL libpng libjpeg)
find_path(STB_INCLUDE_DIR stb/stb_image.h REQUIRED)

# The compiler has these objects too, so that it links without this library.
add_library(cleave_readers OBJECT
    archives/archive.c
    pictures/indexed.c pictures/picture_file.c pictures/read_jpeg.c pictures/read_pcx.c pictures/read_png.c
    pictures/read_tga_bmp.c)
target_link_libraries(cleave_readers PRIVATE cleave_internals PkgConfig::PICTURES)
target_include_directories(cleave_readers SYSTEM PRIVATE ${STB_INCLUDE_DIR})
cleave_warnings(cleave_readers)
set_source_files_properties(pictures/read_tga_bmp.c PROPERTIES COMPILE_OPTIONS -Wno-unused-function) # in stb

if(NOT CLEAVE_DATA)
    return()
endif()
pkg_check_modules(MINIZIP REQUIRED IMPORTED_TARGET GLOBAL minizip zlib)

add_library(cleave_data STATIC $<TARGET_OBJECTS:cleave_readers>
    archives/zip.c
    scripts/index.c scripts/reader.c scripts/script.c scripts/stage.c scripts/tokens.c
    data.c layouts.c levels.c looks.c mount.c picture_batch.c picture_reports.c picture_search.c search.c
    search_path.c wads.c)
add_library(cleave::data ALIAS cleave_data)
target_link_libraries(cleave_data PUBLIC cleave::runtime
    PRIVATE "$<BUILD_INTERFACE:cleave_internals;PkgConfig::MINIZIP;PkgConfig::PICTURES>")
cleave_warnings(cleave_data)
