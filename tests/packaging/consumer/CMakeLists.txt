# A user's project. It is copied out of the tree, together with docs/examples.
cmake_minimum_required(VERSION 3.16)
project(consumer C)
set(CMAKE_C_STANDARD 11)

if(FALCON_FOLDER)
    add_subdirectory(${FALCON_FOLDER} falcon)
else()
    find_package(falcon 0.1 REQUIRED)
endif()

foreach(name sign_and_verify verify_file test_sizes)
    add_executable(${name} ${name}.c)
    target_link_libraries(${name} PRIVATE falcon::falcon)
endforeach()

enable_testing()
add_test(NAME sign_and_verify COMMAND sign_and_verify)
add_test(NAME sizes COMMAND test_sizes)

if(NOT FALCON_FOLDER)
    add_executable(with_shared sign_and_verify.c)
    target_link_libraries(with_shared PRIVATE falcon::shared)
endif()
