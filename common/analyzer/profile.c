// Regroups a log's records into the requests of a model GPU, and counts what each one costs.
#include "log.h"

#include <stdlib.h>
#include <string.h>

enum : uint32_t { MAX_ACCESS_SIZE = 16, BANK_SIZE = 4 };

// The lanes of one warp that executed one instruction together.
typedef struct warp_request {
    const log_record *first;
    uint32_t lanes; // a bit mask
    uint64_t locations[WARP_SIZE];
} warp_request;

typedef struct profiler {
    const dispatch_log *log;
    dispatch_profile *result;
    const memory_range **cache;
    hash_map dram_sectors;   // to a mask: 1 if read, 2 if written
    hash_map cached_sectors; // to the workgroup that read it last, plus 1
    hash_map sector_atomics; // to the number of atomics there
    hash_map block_atomics;  // to the number of atomic transactions there
} profiler;

void add_access_counts(access_counts *sum, const access_counts *counts, double scale) {
    double sums[sizeof *sum / sizeof(double)], terms[sizeof *sum / sizeof(double)];
    memcpy(sums, sum, sizeof sums);
    memcpy(terms, counts, sizeof terms);
    for (size_t i = 0; i < sizeof sums / sizeof *sums; i++) {
        sums[i] += terms[i] * scale;
    }
    memcpy(sum, sums, sizeof sums);
}

// Lists the distinct units of `unit_size` bytes that some lanes access, and returns their number.
static uint32_t list_units(const uint64_t *locations, uint32_t lanes, uint32_t size,
                           uint32_t unit_size, uint64_t *units) {
    uint32_t count = 0;
    uint64_t max_unit = 0;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        for (uint64_t unit = locations[lane] / unit_size;
             lanes >> lane & 1 && unit <= (locations[lane] + size - 1) / unit_size; unit++) {
            uint32_t i = unit > max_unit ? 0 : count; // ascending addresses need no search
            while (i > 0 && units[i - 1] != unit) {
                i--;
            }
            if (i == 0) {
                units[count++] = unit;
                max_unit = unit > max_unit ? unit : max_unit;
            }
        }
    }
    return count;
}

static uint32_t count_distinct_locations(const uint64_t *locations, uint32_t lanes) {
    uint64_t units[WARP_SIZE];
    return list_units(locations, lanes, 1, 1, units);
}

// ---- Shared memory ----

static uint32_t get_max_bank_load(const uint64_t *words, uint32_t count) {
    uint32_t loads[BANK_COUNT] = {}, max_load = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t load = ++loads[words[i] % BANK_COUNT];
        max_load = load > max_load ? load : max_load;
    }
    return max_load;
}

// Whether every lane shares its address with the lane at this distance, if that is active.
static bool are_lanes_paired(const uint64_t *locations, uint32_t lanes, uint32_t distance) {
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        if (lanes >> lane & lanes >> (lane ^ distance) & 1 &&
            locations[lane] != locations[lane ^ distance]) {
            return false;
        }
    }
    return true;
}

// A wavefront serves one word from each bank. Accesses of 8 bytes are served by half warps, and
// those of 16 by quarter warps, or for a read by twice as many lanes if neighbours share addresses.
static uint32_t count_wavefronts(const log_site *site, const uint64_t *locations, uint32_t lanes,
                                 uint32_t size, uint32_t *minimum) {
    uint32_t group_size = size > 8 ? 8 : size > 4 ? 16 : WARP_SIZE;
    if (group_size < WARP_SIZE && site->kind == SITE_READ &&
        (are_lanes_paired(locations, lanes, 1) || are_lanes_paired(locations, lanes, 2))) {
        group_size *= 2;
    }
    uint32_t wavefront_count = 0;
    for (uint32_t first = 0; first < WARP_SIZE; first += group_size) {
        const uint32_t group = lanes & (uint32_t)(((UINT64_C(1) << group_size) - 1) << first);
        uint64_t words[WARP_SIZE * (MAX_ACCESS_SIZE / BANK_SIZE + 1)];
        wavefront_count +=
            get_max_bank_load(words, list_units(locations, group, size, BANK_SIZE, words));
        *minimum += group != 0;
    }
    return wavefront_count;
}

static uint32_t count_shared_access(const profiler *state, const log_site *site,
                                    const warp_request *request, uint32_t size,
                                    access_counts *counts) {
    uint32_t minimum = 0;
    const uint32_t wavefront_count =
        count_wavefronts(site, request->locations, request->lanes, size, &minimum);
    counts->shared_requests++;
    counts->shared_wavefronts += wavefront_count;
    counts->bank_conflicts += wavefront_count - minimum;
    if (site->kind == SITE_READ_MODIFY_WRITE) {
        uint64_t words[WARP_SIZE];
        uint32_t count = 0;
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
            words[count] = request->locations[lane] / BANK_SIZE;
            count += request->lanes >> lane & 1;
        }
        state->result->shared_atomic_wavefronts += get_max_bank_load(words, count);
    }
    return wavefront_count;
}

// ---- Global memory ----

static void count_sector(profiler *state, const log_record *record, uint64_t sector) {
    const log_site *site = get_site(state->log, record);
    const uint32_t workgroup = record->workgroup;
    dispatch_profile *result = state->result;
    site_profile *profile = &result->sites[get_site_index(record)];
    const uint64_t use = (site->kind != SITE_WRITE ? 1u : 0) | (site->kind != SITE_READ ? 2u : 0);
    map_value *uses = map_insert(&state->dram_sectors, sector);
    const int new_use_count = __builtin_popcountll(use & ~uses->number);
    result->dram_sectors += new_use_count;
    profile->dram_sectors += new_use_count;
    uses->number |= use;
    bool reaches_l2 = true;
    if (site->kind == SITE_READ && !site->is_atomic) {
        map_value *reader = map_insert(&state->cached_sectors, sector);
        reaches_l2 = reader->number != workgroup + UINT64_C(1);
        reader->number = workgroup + UINT64_C(1);
    }
    result->l2_sectors += reaches_l2;
    profile->l2_sectors += reaches_l2;
    if (site->kind == SITE_READ_MODIFY_WRITE) {
        const double count = (double)++map_insert(&state->sector_atomics, sector)->number;
        result->max_sector_atomics =
            count > result->max_sector_atomics ? count : result->max_sector_atomics;
        result->global_atomic_sectors++;
    }
}

// Counts the sectors of which a store writes only a part. Accesses are aligned to their size.
static uint32_t count_partial_sectors(const warp_request *request, uint32_t size,
                                      const uint64_t *sectors, uint32_t sector_count) {
    uint64_t elements[WARP_SIZE];
    const uint32_t element_count =
        list_units(request->locations, request->lanes, 1, size, elements);
    uint32_t partial_count = 0;
    for (uint32_t i = 0; element_count * size < sector_count * SECTOR_SIZE && i < sector_count;
         i++) {
        uint32_t byte_count = 0;
        for (uint32_t j = 0; j < element_count; j++) {
            byte_count += elements[j] * size / SECTOR_SIZE == sectors[i] ? size : 0;
        }
        partial_count += byte_count < SECTOR_SIZE;
    }
    return partial_count;
}

// A transaction updates distinct words of one sector, so lanes that share an address take one each.
// If the whole warp shares it, the compiler combines the lanes into one.
static void count_atomic_transactions(profiler *state, const warp_request *request,
                                      const uint64_t *sectors, uint32_t sector_count) {
    dispatch_profile *result = state->result;
    result->global_atomics += __builtin_popcount(request->lanes);
    const bool is_uniform = count_distinct_locations(request->locations, request->lanes) == 1;
    for (uint32_t i = 0; i < sector_count; i++) {
        uint64_t words[WARP_SIZE];
        uint32_t count = 0;
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
            words[count] = request->locations[lane] / BANK_SIZE;
            count +=
                request->lanes >> lane & 1 && request->locations[lane] / SECTOR_SIZE == sectors[i];
        }
        map_value *total =
            map_insert(&state->block_atomics, sectors[i] * SECTOR_SIZE / ATOMIC_BLOCK_SIZE);
        total->number += is_uniform ? 1 : get_max_bank_load(words, count);
        if ((double)total->number > result->max_block_atomics) {
            result->max_block_atomics = (double)total->number;
        }
    }
}

static uint32_t count_global_access(profiler *state, const warp_request *request, uint32_t size,
                                    access_counts *counts) {
    uint64_t sectors[2 * WARP_SIZE];
    const uint32_t sector_count =
        list_units(request->locations, request->lanes, size, SECTOR_SIZE, sectors);
    for (uint32_t i = 0; i < sector_count; i++) {
        count_sector(state, request->first, sectors[i]);
    }
    const log_site *site = get_site(state->log, request->first);
    if (site->kind == SITE_READ_MODIFY_WRITE) {
        count_atomic_transactions(state, request, sectors, sector_count);
    } else if (site->space == SPACE_IMAGE) {
        state->result->image_requests += site->kind == SITE_READ;
    } else if (site->kind == SITE_WRITE) {
        const uint32_t partial_count = count_partial_sectors(request, size, sectors, sector_count);
        state->result->partial_sectors += partial_count;
        state->result->sites[get_site_index(request->first)].partial_sectors += partial_count;
    }
    counts->global_requests++;
    counts->global_sectors += sector_count;
    counts->global_bytes +=
        (double)size * count_distinct_locations(request->locations, request->lanes);
    return sector_count;
}

// ---- Requests ----

// An instruction moves 1, 2, 4, 8 or 16 bytes per lane, at a multiple of that size. So a vec3, a
// struct or a misaligned vector takes several requests. Returns the size of the next one.
static uint32_t get_access_size(const warp_request *request, uint32_t remaining_size) {
    uint64_t address_bits = 0;
    for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
        address_bits |= request->lanes >> lane & 1 ? request->locations[lane] : 0;
    }
    uint32_t size = MAX_ACCESS_SIZE;
    while (size > remaining_size || address_bits % size != 0) {
        size /= 2;
    }
    return size;
}

static void count_request(profiler *state, warp_request *request) {
    const log_site *site = get_site(state->log, request->first);
    site_profile *profile = &state->result->sites[get_site_index(request->first)];
    access_counts *counts = &profile->counts;
    const uint32_t lane_count = (uint32_t)__builtin_popcount(request->lanes);
    if (site->kind == SITE_BARRIER) { // the first lane logs it for the whole warp
        const uint32_t remaining_count =
            state->log->shader->workgroup_size - get_invocation(request->first);
        counts->barriers++;
        counts->active_lanes += remaining_count < WARP_SIZE ? remaining_count : WARP_SIZE;
    } else if (site->kind == SITE_READ_MODIFY_WRITE) {
        counts->atomics += lane_count;
        counts->atomic_conflicts +=
            lane_count - count_distinct_locations(request->locations, request->lanes);
    }
    for (uint32_t offset = 0, size; offset < site->size; offset += size) {
        size = get_access_size(request, site->size - offset);
        const uint32_t cost = site->space == SPACE_SHARED
                                  ? count_shared_access(state, site, request, size, counts)
                                  : count_global_access(state, request, size, counts);
        counts->active_lanes += lane_count;
        if (cost > profile->example_cost) {
            profile->example_cost = cost;
            profile->example_size = size;
            profile->example_lanes = request->lanes;
            profile->example_workgroup = request->first->workgroup;
            profile->example_first_invocation =
                get_invocation(request->first) / WARP_SIZE * WARP_SIZE;
            memcpy(profile->example_addresses, request->locations, sizeof request->locations);
        }
        for (uint32_t lane = 0; lane < WARP_SIZE; lane++) {
            request->locations[lane] += size;
        }
    }
}

// Records of one warp belong to one request if they have the same site and tag. Tags can collide,
// so a lane's nth record with a tag joins the nth request with it.
static void count_warp(profiler *state, const uint32_t *next_in_warp, uint32_t first_record) {
    hash_map open_requests = {};
    ARRAY(warp_request) requests = {};
    uint32_t max_operation_count = 0;
    for (uint32_t i = first_record; i; i = next_in_warp[i - 1]) {
        const log_record *record = get_record(state->log, i - 1);
        const log_site *site = get_site(state->log, record);
        if (site->kind == SITE_EXIT) {
            state->result->operations += record->low;
            max_operation_count =
                record->low > max_operation_count ? record->low : max_operation_count;
        }
        if (site->kind == SITE_OPERATIONS) {
            state->result->sites[get_site_index(record)].operations += record->low;
        }
        if (site->kind == SITE_EXIT || site->kind == SITE_OPERATIONS ||
            record->header & OUT_OF_BOUNDS) {
            continue;
        }
        const uint32_t lane = get_invocation(record) % WARP_SIZE;
        uint64_t key = (uint64_t)get_site_index(record) << 16 | record->tag;
        map_value *index;
        do {
            index = map_insert(&open_requests, key);
            key += UINT64_C(1) << 32;
        } while (index->number && requests.items &&
                 requests.items[index->number - 1].lanes >> lane & 1);
        if (!index->number || !requests.items) {
            APPEND(requests, (warp_request){record});
            index->number = requests.count;
        }
        warp_request *request = &requests.items[index->number - 1];
        request->lanes |= 1u << lane;
        request->locations[lane] = site->space == SPACE_NONE
                                       ? 0
                                       : resolve_access(state->log, record, state->cache).location;
    }
    bool was_global_read = false;
    for (size_t i = 0; i < requests.count; i++) {
        count_request(state, &requests.items[i]);
        const log_site *site = get_site(state->log, requests.items[i].first);
        const bool is_global_read = site->kind == SITE_READ && site->space != SPACE_SHARED;
        state->result->round_trips += is_global_read && !was_global_read;
        was_global_read = is_global_read;
    }
    state->result->warp_count++;
    state->result->warp_operations += max_operation_count;
    free(open_requests.entries);
    free(requests.items);
}

// The records of each warp of a workgroup, as lists of indices plus 1.
typedef struct workgroup_records {
    uint32_t index, exit_count;
    uint32_t first[];
} workgroup_records;

static int compare_workgroups(const void *first, const void *second) {
    const uint32_t first_index = (*(workgroup_records *const *)first)->index;
    const uint32_t second_index = (*(workgroup_records *const *)second)->index;
    return (first_index > second_index) - (first_index < second_index);
}

// Distinct sectors do not add up over workgroups: a table that all of them read is fetched once. So
// such a count is extrapolated from its growth over the second half of the logged workgroups.
static double extrapolate_count(const dispatch_profile *result, const dispatch_profile *halfway,
                                double count, double halfway_count) {
    const double growth = (count - halfway_count) /
                          (result->logged_workgroup_count - halfway->logged_workgroup_count);
    return count + growth * (result->workgroup_count - result->logged_workgroup_count);
}

static void scale_profile(dispatch_profile *result, const dispatch_profile *halfway,
                          size_t site_count) {
    const double scale = result->workgroup_count / result->logged_workgroup_count;
    result->dram_sectors =
        extrapolate_count(result, halfway, result->dram_sectors, halfway->dram_sectors);
    result->max_sector_atomics =
        extrapolate_count(result, halfway, result->max_sector_atomics, halfway->max_sector_atomics);
    result->max_block_atomics =
        extrapolate_count(result, halfway, result->max_block_atomics, halfway->max_block_atomics);
    double *const counts[] = {&result->operations,
                              &result->warp_operations,
                              &result->l2_sectors,
                              &result->global_atomic_sectors,
                              &result->shared_atomic_wavefronts,
                              &result->global_atomics,
                              &result->partial_sectors,
                              &result->image_requests,
                              &result->round_trips,
                              &result->warp_count};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        *counts[i] *= scale;
    }
    double line_operations = 0; // only some of the logged workgroups log these
    for (size_t i = 0; i < site_count; i++) {
        line_operations += result->sites[i].operations;
    }
    for (site_profile *site = result->sites; site < result->sites + site_count; site++) {
        const access_counts logged = site->counts;
        site->counts = (access_counts){};
        add_access_counts(&site->counts, &logged, scale);
        add_access_counts(&result->total, &logged, scale);
        site->l2_sectors *= scale;
        site->partial_sectors *= scale;
        site->dram_sectors = extrapolate_count(result, halfway, site->dram_sectors,
                                               halfway->sites[site - result->sites].dram_sectors);
        site->operations *= site->operations > 0 ? result->operations / line_operations : 0;
    }
}

dispatch_profile profile_dispatch(const dispatch_log *log) {
    const size_t site_count = log->shader->sites.count;
    const uint32_t warp_count = (log->shader->workgroup_size + WARP_SIZE - 1) / WARP_SIZE;
    dispatch_profile result = {allocate_zeroed(site_count, sizeof(site_profile)),
                               .is_empty = log->record_count == 0};
    profiler state = {log, &result,
                      (const memory_range **)allocate_zeroed(site_count, sizeof(memory_range *))};
    hash_map workgroups = {};
    ARRAY(workgroup_records *) complete = {}; // a full log also has incomplete workgroups
    uint32_t *next_in_warp = allocate_zeroed(get_record_count(log), sizeof *next_in_warp);
    for (uint32_t i = get_record_count(log); i > 0; i--) {
        const log_record *record = get_record(log, i - 1);
        map_value *entry = map_insert(&workgroups, record->workgroup);
        if (!entry->pointer) {
            entry->pointer =
                allocate_zeroed(1, sizeof(workgroup_records) + warp_count * sizeof(uint32_t));
        }
        workgroup_records *workgroup = entry->pointer;
        next_in_warp[i - 1] = workgroup->first[get_invocation(record) / WARP_SIZE];
        workgroup->first[get_invocation(record) / WARP_SIZE] = i;
        if (get_site(log, record)->kind == SITE_EXIT) {
            workgroup->index = record->workgroup;
            if (++workgroup->exit_count == log->shader->workgroup_size) {
                APPEND(complete, workgroup);
            }
            result.workgroup_count = (uint32_t)record->tag << 16 | record->high;
        }
    }
    if (complete.count > 0) {
        qsort((void *)complete.items, complete.count, sizeof(void *), compare_workgroups);
        dispatch_profile halfway = {};
        site_profile *halfway_sites = allocate_zeroed(site_count, sizeof *halfway_sites);
        for (size_t i = 0; i < complete.count; i++) {
            if (i == complete.count / 2) {
                halfway = result;
                halfway.sites =
                    memcpy(halfway_sites, result.sites, site_count * sizeof *halfway_sites);
            }
            result.logged_workgroup_count++;
            for (uint32_t warp = 0; warp < warp_count; warp++) {
                count_warp(&state, next_in_warp, complete.items[i]->first[warp]);
            }
        }
        scale_profile(&result, &halfway, site_count);
        free(halfway_sites);
    }
    for (size_t i = 0; i < workgroups.capacity; i++) {
        free(workgroups.entries[i].value.pointer);
    }
    free((void *)complete.items);
    free(workgroups.entries);
    free(next_in_warp);
    free((void *)state.cache);
    free(state.dram_sectors.entries);
    free(state.cached_sectors.entries);
    free(state.sector_atomics.entries);
    free(state.block_atomics.entries);
    return result;
}
