# find_package(cleave [COMPONENTS runtime compiler data gl cleave]) gives cleave::NAME for each part that is
# installed, cleave::NAME_shared for each shared library, and cleave_add_map().
include(${CMAKE_CURRENT_LIST_DIR}/cleave-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/CleaveAddMap.cmake)

foreach(cleave_part IN LISTS cleave_FIND_COMPONENTS)
    if(TARGET cleave::${cleave_part})
        set(cleave_${cleave_part}_FOUND TRUE)
    elseif(cleave_FIND_REQUIRED_${cleave_part})
        set(cleave_FOUND FALSE)
        set(cleave_NOT_FOUND_MESSAGE "This installation of Cleave has no part called ${cleave_part}.")
    endif()
endforeach()
