package plan

import (
	"os"
	"path/filepath"

	"fastbrowser/bridge/code"
)

// uploadPaths returns the real path of each file, which must lie inside dir once links are resolved.
func uploadPaths(dir string, names []string) ([]string, error) {
	if dir == "" {
		return nil, refuse(code.NotEnabled, "Uploads are off. The operator can turn them on with --upload-dir.")
	}
	root, err := realPath(dir)
	if err != nil {
		return nil, refuse(code.NotEnabled, "The upload folder cannot be read. Ask the operator to check --upload-dir.")
	}
	paths := make([]string, len(names))
	for i, name := range names {
		path := name
		if !filepath.IsAbs(path) {
			path = filepath.Join(root, path)
		}
		// One answer for every fault, so that it tells nothing about files elsewhere.
		if paths[i], err = realPath(path); err != nil || !isFileIn(root, paths[i]) {
			return nil, refuse(code.Invalid, "%q is not a file inside the upload folder, %s. Put it there, and give its name.", clip(name, 200), root)
		}
	}
	return paths, nil
}

func realPath(path string) (string, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(absolute)
}

func isFileIn(root, path string) bool {
	relative, err := filepath.Rel(root, path)
	if err != nil || !filepath.IsLocal(relative) {
		return false
	}
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
