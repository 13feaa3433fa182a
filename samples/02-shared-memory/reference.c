#include "reference.h"

#include "sample.h"

void generate_bytes(byte_distribution distribution, uint64_t seed, uint8_t *bytes, size_t size) {
    // A uniform random byte selects an entry of this table.
    static const char english[] =
        "           eeeeeeetttttaaaaooooiiiinnnnssshhhrrrddllucmwfgypb,.\n";
    uint8_t table[256];
    for (size_t i = 0; i < sizeof table; i++) {
        switch (distribution) {
        case BYTES_RANDOM: table[i] = (uint8_t)i; break;
        case BYTES_TEXT: table[i] = (uint8_t)english[i % (sizeof english - 1)]; break;
        default: table[i] = (uint8_t)sample_get_random(seed, 0);
        }
    }
    for (size_t first = 0; first < size; first += 8) {
        uint64_t random_bits = sample_get_random(seed, first);
        for (size_t i = first; i < first + 8 && i < size; i++, random_bits >>= 8) {
            bytes[i] = table[random_bits & 0xFF];
        }
    }
}

// Consecutive increments of one counter are serialized on a CPU too, so each bin has four copies.
void count_bytes_on_cpu(const uint8_t *bytes, size_t size, uint32_t counts[HISTOGRAM_BINS]) {
    uint32_t copies[HISTOGRAM_BINS][4] = {};
    for (size_t i = 0; i < size; i++) {
        copies[bytes[i]][i % 4]++;
    }
    for (size_t bin = 0; bin < HISTOGRAM_BINS; bin++) {
        counts[bin] = copies[bin][0] + copies[bin][1] + copies[bin][2] + copies[bin][3];
    }
}
