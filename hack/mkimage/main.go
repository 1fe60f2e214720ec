// Command mkimage packs a folder into an image archive that Docker, Podman, containerd and kind can load. It needs
// none of those programs, and the same folder always gives the same archive.
package main

import (
	"archive/tar"
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"runtime"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
)

func main() {
	tag := flag.String("tag", "", "the image's name and tag")
	root := flag.String("root", "", "the folder that becomes the image's file system")
	out := flag.String("out", "", "the archive to write")
	user := flag.String("user", "", "the image's user")
	arch := flag.String("arch", runtime.GOARCH, "the architecture of the programs in the folder")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr,
			"usage: mkimage -tag NAME:TAG -root DIR -out FILE [-user UID] [-arch ARCH] [ENTRYPOINT...]")
	}
	flag.Parse()
	config := &v1.ConfigFile{
		OS:           "linux",
		Architecture: *arch,
		RootFS:       v1.RootFS{Type: "layers"},
		Config: v1.Config{
			User:       *user,
			Entrypoint: flag.Args(),
			Env:        []string{"PATH=/usr/local/bin:/usr/bin:/bin"},
		},
	}
	if path.IsAbs(flag.Arg(0)) {
		config.Config.WorkingDir = path.Dir(flag.Arg(0))
	}
	if err := write(*tag, *root, *out, config); err != nil {
		fmt.Fprintln(os.Stderr, "mkimage:", err)
		os.Exit(1)
	}
}

func write(tag, root, out string, config *v1.ConfigFile) error {
	if tag == "" || root == "" || out == "" {
		return errors.New("-tag, -root and -out are required")
	}
	reference, err := name.NewTag(tag)
	if err != nil {
		return err
	}
	content, err := pack(os.DirFS(root))
	if err != nil {
		return fmt.Errorf("pack %s: %w", root, err)
	}
	open := func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil }
	layer, err := tarball.LayerFromOpener(open, tarball.WithCompressedCaching)
	if err != nil {
		return err
	}
	image, err := mutate.ConfigFile(empty.Image, config)
	if err != nil {
		return err
	}
	if image, err = mutate.AppendLayers(image, layer); err != nil {
		return err
	}
	return tarball.WriteToFile(out, reference, image)
}

// pack returns the files as a tar archive in which nothing depends on who built it, when, or under what umask.
func pack(files fs.FS) ([]byte, error) {
	var buffer bytes.Buffer
	archive := tar.NewWriter(&buffer)
	err := fs.WalkDir(files, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || file == "." {
			return err
		}
		header := &tar.Header{Name: file, Mode: 0o755, ModTime: time.Unix(0, 0)}
		var content []byte
		switch {
		case entry.IsDir():
			header.Typeflag = tar.TypeDir
		case entry.Type() == fs.ModeSymlink:
			header.Typeflag = tar.TypeSymlink
			header.Linkname, err = fs.ReadLink(files, file)
		default:
			content, err = fs.ReadFile(files, file)
			header.Typeflag = tar.TypeReg
			header.Size = int64(len(content))
		}
		if err != nil {
			return err
		}
		if err := archive.WriteHeader(header); err != nil {
			return err
		}
		_, err = archive.Write(content)
		return err
	})
	err = errors.Join(err, archive.Close())
	return buffer.Bytes(), err
}
