// Command configgen writes every file that has to list the components: the roles, the kustomizations, the charts'
// values and so on. It fills the templates in templates/ from the registry, the CRDs and each component's
// packaging.yaml. hack/generate-config runs it, in the root of the checkout.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"kingpost.io/kingpost/components"
)

const usage = `usage:
  configgen apis           print each component's name and the folder of its API in apis/
  configgen write FOLDER   read the CRDs below FOLDER, and write the generated files below it`

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "configgen:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	switch {
	case len(args) == 1 && args[0] == "apis":
		return printAPIs(os.Stdout)
	case len(args) == 2 && args[0] == "write":
		return writeFiles(args[1])
	}
	return errors.New(usage)
}

// printAPIs reads no file, so it works before a new component's CRDs exist.
func printAPIs(out io.Writer) error {
	for _, descriptor := range components.All() {
		folder, err := folderOf(descriptor)
		if err != nil {
			return fmt.Errorf("component %s: %w", descriptor.Name, err)
		}
		fmt.Fprintln(out, descriptor.Name, folder)
	}
	return nil
}

func writeFiles(folder string) error {
	registry, err := loadRegistry(components.All(), os.DirFS("."), os.DirFS(folder))
	if err != nil {
		return err
	}
	files, err := renderAll(registry)
	if err != nil {
		return err
	}
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			return err
		}
	}
	return nil
}
