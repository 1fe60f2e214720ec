package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"strings"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// classifier has the keys of all three classifier modules in the router's file.
type classifier struct {
	Enabled          *bool       `json:"enabled,omitempty"`
	ModelID          string      `json:"model_id,omitempty"`
	Threshold        json.Number `json:"threshold,omitempty"`
	UseCPU           *bool       `json:"use_cpu,omitempty"`
	UseModernBERT    *bool       `json:"use_modernbert,omitempty"`
	UseMmBERT32K     *bool       `json:"use_mmbert_32k,omitempty"`
	JailbreakMapping string      `json:"jailbreak_mapping_path,omitempty"`
	CategoryMapping  string      `json:"category_mapping_path,omitempty"`
	PIIMapping       string      `json:"pii_mapping_path,omitempty"`
}

// addClassifiers translates spec.config.prompt_guard and spec.config.classifier.
func (t *translator) addClassifiers() error {
	return cmp.Or(t.addPromptGuard(), t.addDomainClassifier(), t.addPIIClassifier())
}

func (t *translator) addPromptGuard() error {
	const field = specConfig + "prompt_guard"
	spec := t.config.PromptGuard
	if spec == nil {
		return nil
	}
	enabled := ptr.Deref(spec.Enabled, true)
	used := t.uses.signals.Has("jailbreak") || t.uses.plugins.Has("response_jailbreak")
	switch {
	case !enabled && used:
		return fmt.Errorf("%s.enabled: is false, so the routing's jailbreak checks would let everything pass", field)
	case enabled && !used:
		t.noteIdle(field, "it guards nothing until a decision uses a jailbreak signal")
	}
	model := spec.ClassifierModel
	if spec.Variant != "" {
		isMmBERT32K := spec.Variant == "mmbert32k"
		if ptr.Deref(model.UseMmBERT32K, isMmBERT32K) != isMmBERT32K {
			return fmt.Errorf("%s.variant: %s contradicts use_mmbert_32k; give only one of them", field, spec.Variant)
		}
		model.UseMmBERT32K = &isMmBERT32K
	}
	guard := newClassifier(model)
	guard.Enabled = spec.Enabled
	guard.JailbreakMapping = labelsPath(spec.JailbreakMappingPath, spec.ModelID, "jailbreak_type_mapping.json")
	t.file.Global.ModelCatalog.Modules.PromptGuard = guard
	return checkModelPath(field+".model_id", spec.ModelID)
}

func (t *translator) addDomainClassifier() error {
	const field = specConfig + "classifier.category_model"
	spec := t.config.Classifier.CategoryModel
	if spec == nil {
		return nil
	}
	if !t.uses.signals.Has("domains") {
		t.noteIdle(field, "no decision uses a domain signal")
	}
	domain := newClassifier(spec.ClassifierModel)
	domain.CategoryMapping = labelsPath(spec.CategoryMappingPath, spec.ModelID, "category_mapping.json")
	t.file.Global.ModelCatalog.Modules.Classifier.Domain = domain
	return checkModelPath(field+".model_id", spec.ModelID)
}

func (t *translator) addPIIClassifier() error {
	const field = specConfig + "classifier.pii_model"
	spec := t.config.Classifier.PIIModel
	if spec == nil {
		return nil
	}
	if !t.uses.signals.Has("pii") {
		t.noteIdle(field, "no decision uses a pii signal")
	}
	pii := newClassifier(spec.ClassifierModel)
	pii.UseModernBERT = nil // The router's PII module has no such key.
	pii.PIIMapping = labelsPath(spec.PIIMappingPath, spec.ModelID, "pii_type_mapping.json")
	t.file.Global.ModelCatalog.Modules.Classifier.PII = pii
	return checkModelPath(field+".model_id", spec.ModelID)
}

func newClassifier(spec routerv1.ClassifierModel) *classifier {
	c := &classifier{
		ModelID:       canonicalPath(spec.ModelID),
		Threshold:     number(spec.Threshold),
		UseCPU:        spec.UseCPU,
		UseModernBERT: spec.UseModernBERT,
		UseMmBERT32K:  spec.UseMmBERT32K,
	}
	// The router's default models are mmBERT-32K, and unless told otherwise it loads every model as that architecture.
	namesOtherModel := c.ModelID != "" && !strings.Contains(strings.ToLower(c.ModelID), "32k")
	if c.UseMmBERT32K == nil && (namesOtherModel || ptr.Deref(spec.UseModernBERT, false)) {
		c.UseMmBERT32K = new(false)
	}
	return c
}

// labelsPath returns the path of the file with a classifier's labels, which by default is in the model's folder. The
// router's own default is in the folder of its default model, which is not downloaded once the spec names another.
func labelsPath(specPath, modelPath, fileName string) string {
	switch {
	case specPath != "":
		return path.Join(canonicalPath(path.Dir(specPath)), path.Base(specPath))
	case modelPath != "":
		return path.Join(canonicalPath(modelPath), fileName)
	}
	return ""
}
