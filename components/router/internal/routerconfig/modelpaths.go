package routerconfig

import (
	_ "embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

// downloadable has a line for each model that the router can download: its repository at Hugging Face, its canonical
// name, and then its aliases.
//
//go:embed downloadable.txt
var downloadable string

// downloadableModel is a line of downloadable.
type downloadableModel struct {
	repository string
	// names has the canonical name first.
	names []string
}

var downloadableModels = sync.OnceValue(func() (models []downloadableModel) {
	for line := range strings.Lines(downloadable) {
		words := strings.Fields(line)
		models = append(models, downloadableModel{repository: words[0], names: words[1:]})
	}
	return models
})

// downloadableAt returns the model that the router downloads for the path models/<name>, if there is one.
func downloadableAt(modelPath string) (downloadableModel, bool) {
	name, isInModels := strings.CutPrefix(modelPath, "models/")
	for _, model := range downloadableModels() {
		if isInModels && slices.Contains(model.names, name) {
			return model, true
		}
	}
	return downloadableModel{}, false
}

// downloadableNames returns all names of the model at models/<name>, with the canonical name first. It returns nil
// for a path that the router cannot download.
func downloadableNames(modelPath string) []string {
	model, _ := downloadableAt(modelPath)
	return model.names
}

// canonicalPath replaces an alias by the model's canonical name. Given an alias, the router would download the model
// into a folder of that name, and then look for the model under its canonical name.
func canonicalPath(modelPath string) string {
	if names := downloadableNames(modelPath); names != nil {
		return "models/" + names[0]
	}
	return modelPath
}

// checkModelPath refuses a relative path that the router cannot download, since the router would exit.
func checkModelPath(field, modelPath string) error {
	if modelPath == "" || path.IsAbs(modelPath) || downloadableNames(modelPath) != nil {
		return nil
	}
	return fmt.Errorf("%s: router %s cannot download %q; give models/ and the name of a model that the router knows, "+
		"or the absolute path of a folder in the pod", field, Release, modelPath)
}
