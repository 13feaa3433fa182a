// The public and generated headers compile as strict C11 and C++11, and their functions link.
#include "gpu.h"

#include "counting_sort.h"
#include "histogram.h"
#include "life.h"
#include "radix_sort.h"
#include "scan.h"

#include "layouts.comp.h"
#include "lookup.comp.h"
#include "numbers.graph.h"
#include "reserved.comp.h"

// Static storage is zero-initialized in both languages.
static counting_sort_desc zero_counting_sort_desc;
static life_desc zero_life_desc;
static radix_sort_desc zero_radix_sort_desc;
static scan_desc zero_scan_desc;
static work_graph_desc zero_work_graph_desc;
static reserved_args zero_reserved_args;

// A context that failed to open is NULL, and so is every object that is created from it.
int main(void) {
    return counting_sort_make(NULL, &zero_counting_sort_desc) || life_make(NULL, &zero_life_desc) ||
           histogram_make(NULL, HISTOGRAM_BANKED).pipeline ||
           radix_sort_make(NULL, &zero_radix_sort_desc) || scan_make(NULL, &zero_scan_desc) ||
           work_graph_make(NULL, &zero_work_graph_desc) || zero_reserved_args.friend_;
}
