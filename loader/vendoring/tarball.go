package vendoring

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/kdrift/kdrift-lint/loader/internal/store"
)

// addTarball stores the files and symbolic links of a gzipped tar archive.
func addTarball(draft *store.Draft, content io.Reader) error {
	unzipped, err := gzip.NewReader(content)
	if err != nil {
		return fmt.Errorf("its layer is neither a chart nor a gzipped tar archive: %w", err)
	}
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch name := path.Clean(header.Name); header.Typeflag {
		case tar.TypeDir, tar.TypeXGlobalHeader:
		case tar.TypeReg:
			err = draft.Add(name, false, archive)
		case tar.TypeSymlink:
			err = draft.Add(name, true, strings.NewReader(header.Linkname))
		default:
			err = fmt.Errorf("%q is neither a file nor a symbolic link", name)
		}
		if err != nil {
			return err
		}
	}
}
