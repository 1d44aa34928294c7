package cache

import (
	"os"
	"runtime"
	"testing"
	"time"
)

func TestADamagedEntryIsAMiss(t *testing.T) {
	c, key := Open(t.TempDir()), []byte("key")
	Put(c, key, "a value")
	if got, ok := Get[string](c, key); !ok || got != "a value" {
		t.Fatalf("got %q, %t", got, ok)
	}
	if info, err := os.Stat(c.path(key)); err != nil || info.Mode().Perm() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("others may read the entry: %v, %v", info, err)
	}
	whole, _ := os.ReadFile(c.path(key))
	for i := range whole {
		flipped := append([]byte{}, whole...)
		flipped[i] ^= 1
		for _, damaged := range [][]byte{whole[:i], flipped} {
			if err := os.WriteFile(c.path(key), damaged, 0o600); err != nil {
				t.Fatal(err)
			}
			if got, ok := Get[string](c, key); ok {
				t.Fatalf("%q is read as %q", damaged, got)
			}
		}
	}
}

func TestTrimRemovesWhatIsNotUsed(t *testing.T) {
	c := Open(t.TempDir())
	Put(c, []byte("old"), 1)
	Put(c, []byte("new"), 2)
	if err := os.Chtimes(c.path([]byte("old")), time.Time{}, time.Now().Add(-maxAge-time.Hour)); err != nil {
		t.Fatal(err)
	}
	c.Trim(time.Now())
	_, hasOld := Get[int](c, []byte("old"))
	_, hasNew := Get[int](c, []byte("new"))
	if hasOld || !hasNew {
		t.Errorf("old: %t, new: %t", hasOld, hasNew)
	}
}
