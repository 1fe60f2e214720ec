package routerconfig

import (
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// downloadable has a line for each model that the router can fetch: its name, then its other names.
//
//go:embed downloadable.txt
var downloadable string

// catalog is the models that the router itself runs.
type catalog struct {
	Embeddings struct {
		Semantic embeddings `json:"semantic"`
	} `json:"embeddings,omitzero"`
	Modules struct {
		PromptGuard *classifier `json:"prompt_guard,omitempty"`
		Classifier  struct {
			Domain *classifier `json:"domain,omitempty"`
			PII    *classifier `json:"pii,omitempty"`
		} `json:"classifier,omitzero"`
	} `json:"modules,omitzero"`
}

type embeddings struct {
	MmBert *string `json:"mmbert_model_path,omitempty"`
	Qwen3  string  `json:"qwen3_model_path,omitempty"`
	Gemma  string  `json:"gemma_model_path,omitempty"`
	Bert   string  `json:"bert_model_path,omitempty"`
	UseCPU *bool   `json:"use_cpu,omitempty"`
	Config struct {
		routerv1.EmbeddingConfig
		MinScoreThreshold json.Number `json:"min_score_threshold,omitempty"`
	} `json:"embedding_config,omitzero"`
}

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

// embeddings names the embedding models that are used or were asked for. The router downloads all that are named.
func (t *translation) embeddings() error {
	const field = root + "embedding_models."
	asked, bert := t.config.EmbeddingModels, ptr.Deref(t.config.BertModel, routerv1.BertModel{})
	threshold := cmp.Or(asked.EmbeddingConfig.MinScoreThreshold, bert.Threshold)
	e := embeddings{UseCPU: cmp.Or(asked.UseCPU, bert.UseCPU)}
	e.Config.EmbeddingConfig, e.Config.MinScoreThreshold = asked.EmbeddingConfig, number(threshold)
	if bert.Threshold != "" && bert.Threshold != threshold || bert.UseCPU != nil && *bert.UseCPU != *e.UseCPU {
		return fmt.Errorf("%sbert_model: its threshold or use_cpu differs from that in embedding_models, and the router has one of each", root)
	}

	used := []string{t.file.Global.Stores.SemanticCache.EmbeddingModel}
	if t.uses.embeds() || t.file.Global.Integrations.Tools != nil {
		used = append(used, cmp.Or(asked.EmbeddingConfig.ModelType, "mmbert"))
	}
	pick := func(kind, given, usual string) string {
		if given == "" && !slices.Contains(used, kind) {
			return ""
		}
		t.out.LoadsModels = true
		return canonical(cmp.Or(given, usual))
	}
	e.Qwen3 = pick("qwen3", asked.Qwen3ModelPath, "models/mom-embedding-pro")
	e.Gemma = pick("gemma", asked.GemmaModelPath, "models/mom-embedding-flash")
	e.Bert = pick("bert", bert.ModelID, "models/mom-embedding-light")
	// This one is the router's default, so it takes an empty path to spare the download.
	if e.MmBert = new(pick("mmbert", asked.MmBertModelPath, "")); *e.MmBert == "" && slices.Contains(used, "mmbert") {
		e.MmBert = nil
	}
	t.file.Global.ModelCatalog.Embeddings.Semantic = e
	if slices.Contains(namesOf("mom-embedding-light"), strings.TrimPrefix(asked.MmBertModelPath, "models/")) {
		return fmt.Errorf("%smmbert_model_path: %s is a BERT model; name it in bert_model.model_id", field, asked.MmBertModelPath)
	}
	return cmp.Or(checkPath(field+"mmbert_model_path", asked.MmBertModelPath), checkPath(field+"qwen3_model_path", asked.Qwen3ModelPath),
		checkPath(field+"gemma_model_path", asked.GemmaModelPath), checkPath(root+"bert_model.model_id", bert.ModelID))
}

func (t *translation) classifiers() error {
	modules := &t.file.Global.ModelCatalog.Modules
	var errs [3]error
	if guard := t.config.PromptGuard; guard != nil {
		used := t.uses.signals.Has("jailbreak") || t.uses.plugins.Has("response_jailbreak")
		switch enabled := ptr.Deref(guard.Enabled, true); {
		case !enabled && used:
			return fmt.Errorf("%sprompt_guard.enabled: is false, so the routing's jailbreak checks would let everything pass", root)
		case enabled && !used:
			t.idle(root+"prompt_guard", "it guards nothing until a decision uses a jailbreak signal")
		}
		modules.PromptGuard, errs[0] = classifierFor(root+"prompt_guard", guard.ClassifierModel)
		modules.PromptGuard.Enabled = guard.Enabled
		modules.PromptGuard.JailbreakMapping = mapping(guard.JailbreakMappingPath, guard.ModelID, "jailbreak_type_mapping.json")
	}
	if m := t.config.Classifier.CategoryModel; m != nil {
		if !t.uses.signals.Has("domains") {
			t.idle(root+"classifier.category_model", "no decision uses a domain signal")
		}
		modules.Classifier.Domain, errs[1] = classifierFor(root+"classifier.category_model", m.ClassifierModel)
		modules.Classifier.Domain.CategoryMapping = mapping(m.CategoryMappingPath, m.ModelID, "category_mapping.json")
	}
	if m := t.config.Classifier.PIIModel; m != nil {
		if !t.uses.signals.Has("pii") {
			t.idle(root+"classifier.pii_model", "no decision uses a pii signal")
		}
		modules.Classifier.PII, errs[2] = classifierFor(root+"classifier.pii_model", m.ClassifierModel)
		modules.Classifier.PII.UseModernBERT = nil // This module has no such key.
		modules.Classifier.PII.PIIMapping = mapping(m.PIIMappingPath, m.ModelID, "pii_type_mapping.json")
	}
	return cmp.Or(errs[:]...)
}

func classifierFor(field string, m routerv1.ClassifierModel) (*classifier, error) {
	c := &classifier{ModelID: canonical(m.ModelID), Threshold: number(m.Threshold), UseCPU: m.UseCPU, UseModernBERT: m.UseModernBERT, UseMmBERT32K: m.UseMmBERT32K}
	// Left alone, the router would load any model as the kind that its default one is.
	if c.UseMmBERT32K == nil && (ptr.Deref(m.UseModernBERT, false) || m.ModelID != "" && !strings.Contains(strings.ToLower(c.ModelID), "32k")) {
		c.UseMmBERT32K = new(false)
	}
	return c, checkPath(field+".model_id", m.ModelID)
}

// mapping keeps a model's labels with the model. The router's default is in the folder of its default model, which
// is not downloaded once another is named.
func mapping(given, model, name string) string {
	switch {
	case given != "":
		return path.Join(canonical(path.Dir(given)), path.Base(given))
	case model != "":
		return path.Join(canonical(model), name)
	}
	return ""
}

// canonical gives a model its first name. The router would download it under any other, and then look for it there.
func canonical(model string) string {
	if name, relative := strings.CutPrefix(model, "models/"); relative && namesOf(name) != nil {
		return "models/" + namesOf(name)[0]
	}
	return model
}

// checkPath refuses a model that the router would exit over.
func checkPath(field, model string) error {
	if name, relative := strings.CutPrefix(model, "models/"); model != "" && !path.IsAbs(model) && (!relative || namesOf(name) == nil) {
		return fmt.Errorf("%s: router %s cannot download %q; give models/ and one of its names, or the absolute path of a folder in the pod", field, Release, model)
	}
	return nil
}

func namesOf(model string) []string {
	for line := range strings.Lines(downloadable) {
		if names := strings.Fields(line); slices.Contains(names, model) {
			return names
		}
	}
	return nil
}
