// One stable pass of a radix sort on a digit of eight bits, after count_digits.comp and a scan.
// The idea: scatter a tile of keys into shared memory first, where equal digits form runs. Copying
// the runs to the output then coalesces the stores.
// The limit: the runs are short, and each pass reads the keys twice to count and once to move them.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "radix_pass.glsl"

const uint RADIX = 256;
const uint TILE_SIZE = PAIRS ? 1024 : 2048; // the part of a chunk that fits in shared memory

shared uint next_indices[RADIX]; // per digit: the output index of the chunk's next key
shared uint next_slots[RADIX];   // per digit: the index in tile_keys of the tile's next key
shared uint run_offsets[RADIX];  // per digit: a key's output index minus its slot
shared uint allocated_slot_count;
shared uint tile_keys[TILE_SIZE], tile_values[PAIRS ? TILE_SIZE : 1];

// Counts the tile's digits, and gives each digit a run of that many consecutive slots. The order of
// the runs does not matter, so an atomic allocates them and no scan is needed.
void allocate_runs(uint invocation, uint tile_start, uint tile_end) {
    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        next_slots[digit] = 0;
    }
    if (invocation == 0) {
        allocated_slot_count = 0;
    }
    barrier();
    for (uint index = tile_start + invocation; index < tile_end; index += WORKGROUP_SIZE) {
        atomicAdd(next_slots[get_digit(keys.words[index])], 1);
    }
    barrier();
    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        uint run_length = next_slots[digit];
        next_slots[digit] = atomicAdd(allocated_slot_count, run_length);
        run_offsets[digit] = next_indices[digit] - next_slots[digit];
        next_indices[digit] += run_length;
    }
    barrier();
}

void main() {
    uint chunk = workgroup_index(), invocation = get_index_in_row();
    if (chunk >= chunk_count) {
        return;
    }
    for (uint digit = invocation; digit < RADIX; digit += WORKGROUP_SIZE) {
        next_indices[digit] = offsets.words[digit * chunk_count + chunk];
    }

    uint chunk_end = min((chunk + 1) * CHUNK_SIZE, key_count);
    for (uint tile_start = chunk * CHUNK_SIZE; tile_start < chunk_end; tile_start += TILE_SIZE) {
        uint tile_end = min(tile_start + TILE_SIZE, chunk_end);
        allocate_runs(invocation, tile_start, tile_end);

        for (uint row_start = tile_start; row_start < tile_end; row_start += WORKGROUP_SIZE) {
            // Invocations past the end repeat the last key. They rank after it, and store nothing.
            uint index = row_start + invocation;
            uint key = keys.words[min(index, key_count - 1)];
            uint digit = get_digit(key);

            // The peers are the invocations of this subgroup that have the same digit.
            uvec4 peers = subgroupBallot(true);
            for (uint bit = 1; bit < RADIX; bit *= 2) {
                bool is_set = (digit & bit) != 0;
                uvec4 ballot = subgroupBallot(is_set);
                peers &= is_set ? ballot : ~ballot;
            }
            uint rank = subgroupBallotExclusiveBitCount(peers);
            uint peer_count = subgroupBallotBitCount(peers);

            // The first peer reserves a range for all. The barrier orders the subgroups' atomics.
            uint range_start = 0;
            for (uint subgroup = 0; subgroup < gl_NumSubgroups; subgroup++) {
                if (subgroup == gl_SubgroupID && rank == 0) {
                    range_start = atomicAdd(next_slots[digit], peer_count);
                }
                barrier();
            }
            uint slot = subgroupShuffle(range_start, subgroupBallotFindLSB(peers)) + rank;

            if (index < key_count) {
                tile_keys[slot] = key;
                if (PAIRS) {
                    tile_values[slot] = values.words[index];
                }
            }
        }
        barrier();

        // Within a run, adjacent invocations store to adjacent addresses.
        for (uint slot = invocation; slot < tile_end - tile_start; slot += WORKGROUP_SIZE) {
            uint destination = run_offsets[get_digit(tile_keys[slot])] + slot;
            sorted_keys.words[destination] = tile_keys[slot];
            if (PAIRS) {
                sorted_values.words[destination] = tile_values[slot];
            }
        }
    }
}
