option(CLEAVE_BULLET "Time Bullet beside Cleave in cleave-bench, which then needs C++ and libbullet-dev" OFF)

add_executable(cleave-bench classic.c climbs.c course.c kernels.c main.c pairs.c sampling.c soak.c sweeps.c)
target_link_libraries(cleave-bench PRIVATE cleave_command_line)
cleave_warnings(cleave-bench)

if(CLEAVE_BULLET)
    enable_language(CXX)
    pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
    add_library(bench_bullet STATIC bullet.cpp)
    target_link_libraries(bench_bullet PRIVATE cleave::runtime PkgConfig::BULLET)
    target_link_libraries(cleave-bench PRIVATE bench_bullet)
    target_compile_definitions(cleave-bench PRIVATE WITH_BULLET)
endif()
