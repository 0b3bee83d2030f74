# The extension modules, for Pyodide. ../compiling.py sets SOURCES, WHEELS and PYTHON_HEADERS.
cmake_minimum_required(VERSION 4.0)
# Probes cannot link: conda-forge's emscripten comes with a binaryen that is too old for it.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS "-fPIC -fwasm-exceptions -sSUPPORT_LONGJMP=wasm -msimd128 -fvisibility=hidden -w")
string(APPEND CMAKE_C_FLAGS " -ffile-prefix-map=${SOURCES}/= -ffile-prefix-map=${CMAKE_BINARY_DIR}/=")
set(CMAKE_CXX_FLAGS "${CMAKE_C_FLAGS}")
set(CMAKE_MESSAGE_LOG_LEVEL ERROR)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
project(modules C CXX)

# OpenCV, as static libraries. Its zlib and JPEG serve Pillow too.
set(OPENCV ${SOURCES}/opencv_python_headless/opencv)
set(BUILD_LIST core,imgproc,python_bindings_generator CACHE STRING "")
set(CPU_BASELINE "" CACHE STRING "")
set(CPU_DISPATCH "" CACHE STRING "")
foreach(option BUILD_HARFBUZZ BUILD_JPEG WITH_ZLIB_NG OPENCV_SKIP_PYTHON_LOADER)
  set(${option} ON CACHE BOOL "")
endforeach()
foreach(option BUILD_JAVA BUILD_PERF_TESTS BUILD_SHARED_LIBS BUILD_TESTS BUILD_opencv_apps CV_TRACE
    WITH_RUNTIME_CPU_DETECTION)
  set(${option} OFF CACHE BOOL "")
endforeach()
foreach(feature AVIF EIGEN FFMPEG FLATBUFFERS GSTREAMER GTK IPP ITT JASPER LAPACK OBSENSOR OPENCL
    OPENEXR OPENJPEG PNG PROTOBUF PTHREADS_PF TIFF V4L VA VA_INTEL VTK WEBP)
  set(WITH_${feature} OFF CACHE BOOL "")
endforeach()
add_subdirectory(${OPENCV} opencv EXCLUDE_FROM_ALL)
foreach(module core imgproc geometry)
  target_precompile_headers(opencv_${module} PRIVATE
    $<$<COMPILE_LANGUAGE:CXX>:${OPENCV}/modules/core/include/opencv2/core.hpp>)
endforeach()
# Reading spends its time in core and imgproc. The rest had better be small.
foreach(library opencv_flann opencv_geometry ${HARFBUZZ_LIBRARIES})
  target_compile_options(${library} PRIVATE -Os)
endforeach()

# What `emcc -sSIDE_MODULE=2` would run, less binaryen.
set(CMAKE_C_LINK_EXECUTABLE "wasm-ld -shared -Bsymbolic --experimental-pic --import-memory \
  --import-table --unresolved-symbols=import-dynamic --no-export-dynamic --gc-sections --strip-all --compress-relocations \
  --no-shlib-sigcheck --export=__wasm_call_ctors --export-if-defined=__wasm_apply_data_relocs \
  --export=PyInit_<TARGET_NAME> <OBJECTS> <LINK_LIBRARIES> -o <TARGET>")
set(CMAKE_CXX_LINK_EXECUTABLE ${CMAKE_C_LINK_EXECUTABLE})

function(add_extension name)
  add_executable(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES SUFFIX .so RUNTIME_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
  target_include_directories(${name} PRIVATE ${PYTHON_HEADERS})
endfunction()

file(GLOB files ${OPENCV}/modules/python/src2/*.cpp)
add_extension(cv2 ${files})
file(GLOB folders ${OPENCV}/modules/*/include)
target_include_directories(cv2 PRIVATE ${folders} ${OPENCV}/modules/python/src2 ${CMAKE_BINARY_DIR}
  ${CMAKE_BINARY_DIR}/bindings ${OPENCV_PYTHON_BINDINGS_DIR} ${WHEELS}/numpy/_core/include
  ${OPENCV}/3rdparty/dlpack/include)
target_compile_options(cv2 PRIVATE -Os)
target_link_libraries(cv2 PRIVATE opencv_imgproc)

set(PILLOW ${SOURCES}/pillow/src)
file(GLOB files ${PILLOW}/[a-z]*.c ${PILLOW}/libImaging/*.c)
add_extension(_imaging ${PILLOW}/_imaging.c ${files})
file(STRINGS ${PILLOW}/PIL/_version.py version REGEX ^__version__)
string(REGEX MATCH "\".*\"" version ${version})
target_compile_definitions(_imaging PRIVATE HAVE_LIBJPEG HAVE_LIBZ PILLOW_VERSION=${version})
target_include_directories(_imaging PRIVATE ${${ZLIB_LIBRARY}_BINARY_DIR} ${JPEG_INCLUDE_DIR}
  ${${JPEG_LIBRARY}_BINARY_DIR})
target_compile_options(_imaging PRIVATE -O2)
target_link_libraries(_imaging PRIVATE ${JPEG_LIBRARY} ${ZLIB_LIBRARY})

set(SOLVERS ${SOURCES}/python_sat/solvers)
add_extension(pysolvers ${SOLVERS}/pysolvers.cc ${SOLVERS}/minisatgh/core/Solver.cc
  ${SOLVERS}/minisatgh/utils/Options.cc ${SOLVERS}/minisatgh/utils/System.cc)
target_compile_definitions(pysolvers PRIVATE WITH_MINISATGH)
target_compile_options(pysolvers PRIVATE -std=c++11)
target_include_directories(pysolvers PRIVATE ${SOLVERS})

add_extension(simd_matmul simd_matmul.c)
target_include_directories(simd_matmul PRIVATE ${WHEELS}/numpy/_core/include)
