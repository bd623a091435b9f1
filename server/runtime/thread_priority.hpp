// Tells Linux which threads should get a busy core first. Both calls are hints: they act on the
// calling thread, need no privilege, and do nothing where they are not supported.
#pragma once

namespace gridpath::service {

// Long work still gets a quarter of a core that quick work would fill.
inline constexpr int kLongWorkNiceness = 5;

// Adds to the thread's nice value. Each five steps cut its share of a contended core to a third.
void lower_thread_priority(int steps);

// Asks for short time slices. From Linux 6.12 such a thread runs as soon as it wakes, where it
// would have waited some milliseconds for another's slice to end. Its share stays the same.
void prefer_prompt_wakeups();

}  // namespace gridpath::service
