// Command bundle generates what OLM installs Kingpost from: bundle/ from config/, and catalog/ from bundle/.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
)

const (
	packageName = "kingpost"
	channel     = "stable"
)

// options name a release and its images. root is the checkout.
type options struct {
	root, version                    string
	image, bundleImage, catalogImage string
	catalogNamespace, arch           string
	digests, consoleSamples, check   bool
}

func main() {
	o := options{root: "."}
	flag.StringVar(&o.version, "version", "", "the release, such as 1.2.3")
	flag.StringVar(&o.image, "image", "", "Kingpost's image; RELATED_IMAGE_* variables replace the others")
	flag.StringVar(&o.bundleImage, "bundle-image", "", "the bundle's image")
	flag.StringVar(&o.catalogImage, "catalog-image", "", "the catalog's image")
	flag.StringVar(&o.catalogNamespace, "catalog-namespace", "openshift-marketplace",
		"the namespace of the CatalogSource")
	flag.StringVar(&o.arch, "arch", "amd64", "the architecture that Kingpost's image is built for")
	flag.BoolVar(&o.digests, "digests", false,
		"ask the registries for the images' digests, and write them in place of tags")
	flag.BoolVar(&o.consoleSamples, "console-samples", true,
		"add config/console to the bundle, which then installs only on a cluster with OpenShift's console")
	flag.BoolVar(&o.check, "check", false, "change nothing, and fail if a file is out of date")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: bundle [FLAGS] bundle|catalog...")
		flag.PrintDefaults()
	}
	flag.Parse()
	if err := o.run(flag.Args()...); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func (o options) run(targets ...string) error {
	if len(targets) == 0 {
		return errors.New("name what to generate: bundle or catalog")
	}
	for _, target := range targets {
		if err := o.runTarget(target); err != nil {
			return err
		}
	}
	return nil
}

func (o options) runTarget(target string) error {
	var out *output
	var err error
	switch target {
	case "bundle":
		out, err = o.bundle()
	case "catalog":
		out, err = o.catalog()
	default:
		err = fmt.Errorf("%q is not bundle or catalog", target)
	}
	if err != nil {
		return err
	}
	if !o.check {
		return out.write(o.root)
	}
	if err := out.check(o.root); err != nil {
		return fmt.Errorf("%w: run make %s", err, target)
	}
	return nil
}
