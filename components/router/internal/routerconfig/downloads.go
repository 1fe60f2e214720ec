package routerconfig

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"
)

// Download is a model that the router loads from its folder for models.
type Download struct {
	// Folder is the model's name in that folder.
	Folder string
	// Repository is the model's name at Hugging Face.
	Repository string
	// Revision is the commit to which the spec pins the model, or "".
	Revision string
}

// addDownloads lists the models that the router loads, and applies spec.persistence.models to them.
func (t *translator) addDownloads() error {
	for _, modelPath := range slices.Compact(slices.Sorted(slices.Values(t.loadedPaths()))) {
		if model, known := downloadableAt(modelPath); known {
			t.out.Downloads = append(t.out.Downloads, Download{Folder: model.names[0], Repository: model.repository})
		}
	}
	for i, pin := range t.Spec.Persistence.Models {
		field := fmt.Sprintf("spec.persistence.models[%d]", i)
		// Hugging Face ignores the case of a name.
		isPinned := func(repository string) bool { return strings.EqualFold(repository, pin.Name) }
		loaded := slices.IndexFunc(t.out.Downloads, func(d Download) bool { return isPinned(d.Repository) })
		switch {
		case loaded >= 0 && t.out.Downloads[loaded].Revision != "":
			return fmt.Errorf("%s.name: %s is pinned twice", field, pin.Name)
		case loaded >= 0:
			t.out.Downloads[loaded].Revision = pin.Revision
		case slices.ContainsFunc(downloadableModels(), func(m downloadableModel) bool { return isPinned(m.repository) }):
			t.noteIdle(field, "the router does not load %s; %s", pin.Name, t.describeDownloads())
		default:
			return fmt.Errorf("%s.name: router %s knows no model %q; %s", field, Release, pin.Name, t.describeDownloads())
		}
	}
	return nil
}

func (t *translator) describeDownloads() string {
	var repositories []string
	for _, model := range t.out.Downloads {
		repositories = append(repositories, model.Repository)
	}
	return "it downloads " + cmp.Or(strings.Join(repositories, ", "), "no model")
}

// loadedPaths returns the paths of the models that the router loads with the file so far. Where the file names no
// model, the path is the router's own default.
func (t *translator) loadedPaths() []string {
	catalog := t.file.Global.ModelCatalog
	semantic := catalog.Embeddings.Semantic
	paths := []string{
		ptr.Deref(semantic.MmBert, "models/mmbert-embed-32k-2d-matryoshka"), semantic.Qwen3, semantic.Gemma, semantic.Bert,
	}
	add := func(loaded bool, module *classifier, defaultName string) {
		if loaded {
			paths = append(paths, cmp.Or(ptr.Deref(module, classifier{}).ModelID, "models/"+defaultName))
		}
	}
	add(t.uses.signals.Has("jailbreak"), catalog.Modules.PromptGuard, "mmbert32k-jailbreak-detector-merged")
	add(t.uses.signals.Has("domains"), catalog.Modules.Classifier.Domain, "mmbert32k-intent-classifier-merged")
	add(t.uses.signals.Has("pii"), catalog.Modules.Classifier.PII, "mmbert32k-pii-detector-merged")
	add(t.uses.declaredSignals.Has("fact_check"), nil, "mmbert32k-factcheck-classifier-merged")
	add(t.uses.declaredSignals.Has("user_feedbacks"), nil, "mmbert32k-feedback-detector-merged")
	add(t.uses.plugins.Has("hallucination"), nil, "mom-halugate-detector")
	add(t.uses.plugins.Has("hallucination"), nil, "mom-halugate-explainer")
	return paths
}
