// Times one of CUB's device-wide algorithms on random data, checks it, and prints one JSON line in
// the samples' format. The method is the same too: warm up, then take the median of rounds of
// consecutive runs. A round is replayed from a CUDA graph, which corresponds to a recorded command
// buffer.
#include <cub/cub.cuh>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <functional>
#include <numeric>
#include <random>
#include <string>
#include <vector>

using word_vector = std::vector<uint32_t>;

// Called first with no scratch memory, to query scratch_size.
using cub_call =
    std::function<cudaError_t(char *scratch, size_t &scratch_size, cudaStream_t stream)>;

static void check_cuda(cudaError_t error) {
    if (error != cudaSuccess) {
        fprintf(stderr, "cub_peer: %s\n", cudaGetErrorString(error));
        exit(1);
    }
}

template <typename T> static T *allocate(size_t count) {
    T *memory;
    check_cuda(cudaMalloc(&memory, count * sizeof(T)));
    return memory;
}

static uint32_t *upload(const word_vector &host) {
    uint32_t *device = allocate<uint32_t>(host.size());
    check_cuda(cudaMemcpy(device, host.data(), 4 * host.size(), cudaMemcpyHostToDevice));
    return device;
}

static word_vector download(const uint32_t *device, size_t count) {
    word_vector host(count);
    check_cuda(cudaMemcpy(host.data(), device, 4 * count, cudaMemcpyDeviceToHost));
    return host;
}

static double measure_median_seconds(const cub_call &run, size_t count) {
    const int repeat_count = count < 1 << 22 ? 128 : count < 1 << 26 ? 32 : 4;
    size_t scratch_size = 0;
    cudaStream_t stream;
    check_cuda(cudaStreamCreate(&stream));
    check_cuda(run(nullptr, scratch_size, stream));
    char *scratch = allocate<char>(scratch_size);

    cudaGraph_t graph;
    cudaGraphExec_t graph_instance;
    check_cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
    for (int i = 0; i < repeat_count; i++) {
        check_cuda(run(scratch, scratch_size, stream));
    }
    check_cuda(cudaStreamEndCapture(stream, &graph));
    check_cuda(cudaGraphInstantiate(&graph_instance, graph));

    cudaEvent_t start, stop;
    check_cuda(cudaEventCreate(&start));
    check_cuda(cudaEventCreate(&stop));
    const auto warm_up_end = std::chrono::steady_clock::now() + std::chrono::milliseconds(500);
    std::vector<double> times;
    while (times.size() < 21) {
        float milliseconds;
        check_cuda(cudaEventRecord(start, stream));
        check_cuda(cudaGraphLaunch(graph_instance, stream));
        check_cuda(cudaEventRecord(stop, stream));
        check_cuda(cudaEventSynchronize(stop));
        check_cuda(cudaEventElapsedTime(&milliseconds, start, stop));
        if (std::chrono::steady_clock::now() > warm_up_end) {
            times.push_back(milliseconds * 1e-3 / repeat_count);
        }
    }
    std::sort(times.begin(), times.end());
    return times[times.size() / 2];
}

struct measurement {
    double seconds;
    bool is_correct;
};

static word_vector generate_random_words(size_t count) {
    word_vector values(count);
    std::generate(values.begin(), values.end(), std::mt19937(1));
    return values;
}

static measurement measure_scan(int count) {
    word_vector values = generate_random_words(count);
    const uint32_t *input = upload(values);
    uint32_t *output = allocate<uint32_t>(count);
    const double seconds = measure_median_seconds(
        [&](char *scratch, size_t &scratch_size, cudaStream_t stream) {
            return cub::DeviceScan::InclusiveSum(scratch, scratch_size, input, output, count,
                                                 stream);
        },
        count);
    std::partial_sum(values.begin(), values.end(), values.begin());
    return {seconds, download(output, count) == values};
}

static measurement measure_reduce(int count) {
    const word_vector values = generate_random_words(count);
    const uint32_t *input = upload(values);
    uint32_t *output = allocate<uint32_t>(1);
    const double seconds = measure_median_seconds(
        [&](char *scratch, size_t &scratch_size, cudaStream_t stream) {
            return cub::DeviceReduce::Sum(scratch, scratch_size, input, output, count, stream);
        },
        count);
    return {seconds, download(output, 1)[0] == std::accumulate(values.begin(), values.end(), 0u)};
}

static measurement measure_histogram(int count) {
    const word_vector values = generate_random_words(count / 4 + 1);
    const uint8_t *input = reinterpret_cast<uint8_t *>(upload(values));
    uint32_t *output = allocate<uint32_t>(256);
    const double seconds = measure_median_seconds(
        [&](char *scratch, size_t &scratch_size, cudaStream_t stream) {
            return cub::DeviceHistogram::HistogramEven(scratch, scratch_size, input, output, 257, 0,
                                                       256, count, stream);
        },
        count);
    word_vector expected(256);
    for (int i = 0; i < count; i++) {
        expected[reinterpret_cast<const uint8_t *>(values.data())[i]]++;
    }
    return {seconds, download(output, 256) == expected};
}

// Sorts keys of BITS random bits. With PAIRS, each has its index as its value.
template <int BITS, bool PAIRS> static measurement measure_sort(int count) {
    word_vector keys = generate_random_words(count), values(PAIRS ? count : 0);
    for (uint32_t &key : keys) {
        key >>= 32 - BITS;
    }
    std::iota(values.begin(), values.end(), 0);
    const uint32_t *keys_in = upload(keys), *values_in = upload(values);
    uint32_t *keys_out = allocate<uint32_t>(count), *values_out = allocate<uint32_t>(values.size());
    const double seconds = measure_median_seconds(
        [&](char *scratch, size_t &scratch_size, cudaStream_t stream) {
            return PAIRS ? cub::DeviceRadixSort::SortPairs(scratch, scratch_size, keys_in, keys_out,
                                                           values_in, values_out, count, 0, BITS,
                                                           stream)
                         : cub::DeviceRadixSort::SortKeys(scratch, scratch_size, keys_in, keys_out,
                                                          count, 0, BITS, stream);
        },
        count);

    // The result must be sorted and stable, and have the input's checksum.
    const word_vector sorted_keys = download(keys_out, count),
                      sorted_values = download(values_out, values.size());
    const auto get_pair = [](const word_vector &key_array, const word_vector &value_array, int i) {
        return uint64_t{key_array[i]} << 32 | (PAIRS ? value_array[i] : 0);
    };
    const auto hash = [](uint64_t bits) { return (bits ^ bits >> 29) * (bits >> 17 | 1); };
    uint64_t checksum = 0;
    bool in_order = true;
    for (int i = 0; i < count; i++) {
        checksum += hash(get_pair(sorted_keys, sorted_values, i)) - hash(get_pair(keys, values, i));
        in_order &= i == 0 || get_pair(sorted_keys, sorted_values, i - 1) <=
                                  get_pair(sorted_keys, sorted_values, i);
    }
    return {seconds, in_order && checksum == 0};
}

int main(int argc, char **argv) {
    const std::string name = argc == 3 ? argv[1] : "";
    const int count = argc == 3 ? atoi(argv[2]) : 0;
    const auto measure = name == "scan"           ? measure_scan
                         : name == "reduce"       ? measure_reduce
                         : name == "histogram"    ? measure_histogram
                         : name == "sort-keys"    ? measure_sort<32, false>
                         : name == "sort-pairs"   ? measure_sort<32, true>
                         : name == "sort-buckets" ? measure_sort<10, true>
                                                  : nullptr;
    if (!measure || count < 1) {
        fputs("usage: cub_peer scan|reduce|histogram|sort-keys|sort-pairs|sort-buckets COUNT\n",
              stderr);
        return 2;
    }
    const measurement result = measure(count);
    cudaDeviceProp device;
    check_cuda(cudaGetDeviceProperties(&device, 0));
    printf("{\"variant\": \"CUB %d.%d.%d\", \"device\": \"%s\", \"size\": %d, \"seconds\": %g, "
           "\"check\": \"%s\"}\n",
           CUB_MAJOR_VERSION, CUB_MINOR_VERSION, CUB_SUBMINOR_VERSION, device.name, count,
           result.seconds, result.is_correct ? "full" : "failed");
    return result.is_correct ? 0 : 1;
}
