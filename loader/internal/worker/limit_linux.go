package worker

import (
	"fmt"
	"os"
	"syscall"
)

// limitAddressSpace stops a single huge allocation, which would be made before the watch on memory could see it.
func limitAddressSpace(budget uint64) {
	// Threads take address space that they never touch.
	const forThreads = 128 << 20
	var pages uint64
	var limit syscall.Rlimit
	statm, err := os.ReadFile("/proc/self/statm")
	if _, scanErr := fmt.Sscan(string(statm), &pages); err != nil || scanErr != nil || syscall.Getrlimit(syscall.RLIMIT_AS, &limit) != nil {
		return
	}
	limit.Cur = min(limit.Cur, pages*uint64(os.Getpagesize())+budget+forThreads)
	// Without it, the watch on memory still holds.
	_ = syscall.Setrlimit(syscall.RLIMIT_AS, &limit)
}
