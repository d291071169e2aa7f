add_test(NAME test_fetch COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_fetch.sh $<TARGET_FILE:cleave> ${sample})
add_test(NAME test_package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test_package.sh ${PROJECT_BINARY_DIR} ${sample})
set_tests_properties(test_fetch test_package PROPERTIES ENVIRONMENT "OMP_WAIT_POLICY=passive;CC=${CMAKE_C_COMPILER}")

# The same programs from the tree, for the linter.
add_library(game_sources OBJECT game/bake.c game/drop.c)
target_link_libraries(game_sources PRIVATE cleave::compiler)
cleave_warnings(game_sources)
