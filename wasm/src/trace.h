// Hooks through which the lab build watches the core. In every other build they are nothing.
#ifndef SABER_TRACE_H
#define SABER_TRACE_H

#ifdef SABER_LAB
#include "lab/lab.h"
#define TRACE(event, ...) (lab_tracing ? lab_##event(__VA_ARGS__) : (void)0)
#define LANE_LIMIT lab_lanes
#else
#define TRACE(event, ...) ((void)0)
#define LANE_LIMIT KECCAK_LANES
#endif

// Hooks in Karatsuba's inner loops cost too much to test at run time. The lab build holds that
// multiplier twice, with and without them.
#ifdef SABER_WATCHED
#define WATCH(event, ...) lab_##event(__VA_ARGS__)
#else
#define WATCH(event, ...) ((void)0)
#endif

#endif
