# Another project that uses the library: installed, or fetched if LANDER_GIT_URL and LANDER_GIT_TAG are set.
cmake_minimum_required(VERSION 3.21)
project(Program01 LANGUAGES CXX)

if(LANDER_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(LunarLander GIT_REPOSITORY ${LANDER_GIT_URL} GIT_TAG ${LANDER_GIT_TAG})
  FetchContent_MakeAvailable(LunarLander)
else()
  find_package(LunarLander 0.1 REQUIRED)
endif()

add_executable(program_0_1 main.cpp names.cpp)
target_link_libraries(program_0_1 PRIVATE lander::flight lander::analysis)
