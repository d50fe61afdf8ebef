package job

import (
	"errors"
	"os"
	"path/filepath"
)

// Writing so that a crash leaves the old content or the new.

// appendAt writes after a file's whole lines. If it must last, it returns once that is on the disk.
func appendAt(path string, length int64, lines []byte, mustLast bool) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if err = file.Truncate(length); err == nil {
		_, err = file.WriteAt(lines, length)
	}
	if err == nil && mustLast {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}

func writeSynced(path string, flag int, content []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|flag, 0o600)
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	return errors.Join(err, file.Sync(), file.Close())
}

func replaceFile(path string, content []byte) error {
	err := writeSynced(path+".new", os.O_TRUNC, content)
	if err == nil {
		err = os.Rename(path+".new", path)
	}
	if err != nil {
		_ = os.Remove(path + ".new")
		return err
	}
	syncFolder(filepath.Dir(path))
	return nil
}

// syncFolder makes a folder's entries last. Windows cannot, and has no need to.
func syncFolder(path string) {
	if folder, err := os.Open(path); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}
