//go:build !linux

package worker

// limitAddressSpace does nothing where the system would not enforce it. The watch on memory still holds.
func limitAddressSpace(uint64) {}
