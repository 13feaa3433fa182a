# The programs that compare.py runs beside the samples.
add_executable(helper_bench helper_bench.c)
target_link_libraries(helper_bench PRIVATE vkladder::sample)
vkladder_add_shader(helper_bench count.comp)

if(VKLADDER_PEERS) # cub_peer needs the CUDA toolkit
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
    set(CMAKE_CUDA_ARCHITECTURES native)
  endif()
  enable_language(CUDA)
  add_executable(cub_peer cub_peer.cu)
  target_compile_features(cub_peer PRIVATE cuda_std_17)
endif()
