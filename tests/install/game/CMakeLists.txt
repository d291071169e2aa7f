# A game outside the checkout. It takes Cleave from the git repository CLEAVE_URL, or else as installed.
cmake_minimum_required(VERSION 3.21)
project(game C)

if(CLEAVE_URL)
    include(FetchContent)
    FetchContent_Declare(cleave GIT_REPOSITORY ${CLEAVE_URL} GIT_TAG main)
    FetchContent_MakeAvailable(cleave)
else()
    find_package(cleave 0.1 REQUIRED COMPONENTS runtime)
endif()

function(add_program name source library)
    if(TARGET ${library})
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE ${library})
    endif()
endfunction()

add_program(drop drop.c cleave::runtime)
add_program(drop_shared drop.c cleave::runtime_shared)
add_program(bake bake.c cleave::compiler)
add_program(bake_shared bake.c cleave::compiler_shared)

if(MAPS)
    cleave_add_map(first "${MAPS}/first.map" WAD_PATHS "${MAPS}/art" OPTIONS --no-light)
    cleave_add_map(second "${MAPS}/second.map" OUTPUT levels/two.bsp OPTIONS --no-light)
endif()
