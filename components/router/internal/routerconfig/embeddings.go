package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
)

// modelCatalog is global.model_catalog in the router's file. It lists the models that the router itself runs.
type modelCatalog struct {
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

// embeddings holds the paths and the settings of the embedding models.
type embeddings struct {
	// MmBert is a pointer, because the router downloads this model by default unless the path is written as "".
	MmBert *string `json:"mmbert_model_path,omitempty"`
	Qwen3  string  `json:"qwen3_model_path,omitempty"`
	Gemma  string  `json:"gemma_model_path,omitempty"`
	Bert   string  `json:"bert_model_path,omitempty"`
	UseCPU *bool   `json:"use_cpu,omitempty"`
	Config struct {
		routerv1.EmbeddingConfig
		MinScoreThreshold json.Number `json:"min_score_threshold,omitempty"`
		// MaxMatches is how many embedding signals can match one prompt. 0 is no limit.
		MaxMatches *int `json:"top_k,omitempty"`
	} `json:"embedding_config,omitzero"`
}

// addEmbeddings translates spec.config.embedding_models and spec.config.bert_model. The router downloads every model
// that its file names, so the file names only the models that are used or that the spec names.
func (t *translator) addEmbeddings() error {
	spec := t.config.EmbeddingModels
	bert := ptr.Deref(t.config.BertModel, routerv1.BertModel{})
	if err := checkEmbeddings(spec, bert); err != nil {
		return err
	}
	t.noteUnread(specConfig+"embedding_models.embedding_config.target_layer", spec.EmbeddingConfig.TargetLayer != nil)

	used := []string{t.file.Global.Stores.SemanticCache.EmbeddingModel}
	if t.uses.needsEmbeddings() || t.file.Global.Integrations.Tools != nil {
		used = append(used, cmp.Or(spec.EmbeddingConfig.ModelType, "mmbert"))
	}
	pathOf := func(modelType, specPath, defaultPath string) string {
		if specPath == "" && !slices.Contains(used, modelType) {
			return ""
		}
		t.out.LoadsModels = true
		return canonicalPath(cmp.Or(specPath, defaultPath))
	}
	out := embeddings{
		MmBert: new(pathOf("mmbert", spec.MmBertModelPath, "")),
		Qwen3:  pathOf("qwen3", spec.Qwen3ModelPath, "models/mom-embedding-pro"),
		Gemma:  pathOf("gemma", spec.GemmaModelPath, "models/mom-embedding-flash"),
		Bert:   pathOf("bert", bert.ModelID, defaultBertPath),
		UseCPU: cmp.Or(spec.UseCPU, bert.UseCPU),
	}
	if spec.MmBertModelPath == "" && slices.Contains(used, "mmbert") {
		out.MmBert = nil // The router's default path applies.
	}
	out.Config.EmbeddingConfig = spec.EmbeddingConfig
	out.Config.MinScoreThreshold = number(cmp.Or(spec.EmbeddingConfig.MinScoreThreshold, bert.Threshold))
	t.file.Global.ModelCatalog.Embeddings.Semantic = out
	return nil
}

const defaultBertPath = "models/mom-embedding-light"

func checkEmbeddings(spec routerv1.EmbeddingModels, bert routerv1.BertModel) error {
	const field = specConfig + "embedding_models."
	threshold := spec.EmbeddingConfig.MinScoreThreshold
	thresholdsDiffer := threshold != "" && bert.Threshold != "" && threshold != bert.Threshold
	useCPUDiffers := spec.UseCPU != nil && bert.UseCPU != nil && *spec.UseCPU != *bert.UseCPU
	if thresholdsDiffer || useCPUDiffers {
		return fmt.Errorf("%sbert_model: its threshold or use_cpu differs from that in embedding_models, "+
			"and the router has only one setting for each", specConfig)
	}
	if slices.Contains(downloadableNames(defaultBertPath), strings.TrimPrefix(spec.MmBertModelPath, "models/")) {
		return fmt.Errorf("%smmbert_model_path: %s is a BERT model; name it in bert_model.model_id",
			field, spec.MmBertModelPath)
	}
	return cmp.Or(
		checkModelPath(field+"mmbert_model_path", spec.MmBertModelPath),
		checkModelPath(field+"qwen3_model_path", spec.Qwen3ModelPath),
		checkModelPath(field+"gemma_model_path", spec.GemmaModelPath),
		checkModelPath(specConfig+"bert_model.model_id", bert.ModelID),
	)
}
