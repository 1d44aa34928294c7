package store

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// archive is an open entry whose list of files matches its digest.
type archive struct {
	path string
	file *os.File
	zip  *zip.Reader
}

// Check reads the whole of an entry. The error is ErrAbsent where the store lacks it.
func Check(dir string, entry Entry) error {
	opened, err := openArchive(dir, entry)
	if err != nil {
		return err
	}
	defer opened.file.Close()
	return opened.checkFiles()
}

func openArchive(dir string, entry Entry) (*archive, error) {
	// A store may be committed, so a link in it is as little trusted as any in the repository.
	file, err := os.OpenInRoot(dir, entry.path())
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrAbsent
	}
	if err != nil {
		return nil, fmt.Errorf("reading the vendor store %s: %w", dir, err)
	}
	opened := &archive{path: filepath.Join(dir, entry.path()), file: file}
	if err = opened.checkList(entry); err != nil {
		err = opened.damaged(err)
	} else if entry.Content != Tree {
		err = opened.checkFiles()
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return opened, nil
}

func (a *archive) checkList(entry Entry) error {
	info, err := a.file.Stat()
	if err != nil {
		return err
	}
	if a.zip, err = zip.NewReader(a.file, info.Size()); err != nil {
		return err
	}
	members := make([]member, len(a.zip.File))
	for i, file := range a.zip.File {
		if !ValidName(file.Name) || !isSum(file.Comment) || file.Mode().Type()&^fs.ModeSymlink != 0 {
			return fmt.Errorf("it holds the unexpected file %q", file.Name)
		}
		members[i] = member{name: file.Name, link: file.Mode()&fs.ModeSymlink != 0, sum: file.Comment}
	}
	found, err := digest(entry.Content, members)
	if err == nil && found != entry.Digest {
		return fmt.Errorf("it has %s", found)
	}
	return err
}

func (a *archive) checkFiles() error {
	for _, file := range a.zip.File {
		if _, err := fs.ReadFile(a, file.Name); err != nil {
			return err
		}
	}
	return nil
}

// damaged does not wrap its cause, which callers must not take for a file that is merely absent.
func (a *archive) damaged(cause error) error {
	return fmt.Errorf("%s does not match its digest in %s (%s); run `kdrift-lint vendor` to download it again",
		a.path, LockFile, cause.Error())
}

// Stat spares callers the reading that Open does.
func (a *archive) Stat(name string) (fs.FileInfo, error) { return fs.Stat(a.zip, name) }

// Open hands out no byte of a file before all of it is checked.
func (a *archive) Open(name string) (fs.File, error) {
	file, err := a.zip.Open(name)
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, fs.ErrInvalid) {
		return nil, err
	}
	if err != nil {
		return nil, a.damaged(err)
	}
	info, err := file.Stat()
	if err != nil {
		return nil, a.damaged(err)
	}
	header, isFile := info.Sys().(*zip.FileHeader)
	if !isFile {
		return file, nil
	}
	defer file.Close()
	if header.UncompressedSize64 > maxFileBytes {
		return nil, a.damaged(fmt.Errorf("%q is too large", name))
	}
	data, err := io.ReadAll(file)
	if err != nil || sum(data) != header.Comment {
		return nil, a.damaged(fmt.Errorf("%q has changed", name))
	}
	return checkedFile{bytes.NewReader(data), info}, nil
}

type checkedFile struct {
	*bytes.Reader
	info fs.FileInfo
}

func (f checkedFile) Stat() (fs.FileInfo, error) { return f.info, nil }

func (checkedFile) Close() error { return nil }
