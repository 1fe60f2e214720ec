package v1alpha1

// EmbeddingModels chooses the embedding models, with which the router compares texts. Each path is either
// models/<name>, for a model that the router knows and downloads, or an absolute path that exists in the pod.
type EmbeddingModels struct {
	// MmBertModelPath is the path of the mmBERT embedding model. Default: models/mmbert-embed-32k-2d-matryoshka.
	// +optional
	MmBertModelPath string `json:"mmbert_model_path,omitempty"`

	// Qwen3ModelPath is the path of the Qwen3 embedding model. Default: models/mom-embedding-pro.
	// +optional
	Qwen3ModelPath string `json:"qwen3_model_path,omitempty"`

	// GemmaModelPath is the path of the Gemma embedding model. Downloading the default model needs HF_TOKEN in
	// spec.env. Default: models/mom-embedding-flash.
	// +optional
	GemmaModelPath string `json:"gemma_model_path,omitempty"`

	// UseCPU runs the embedding models on the CPU, and not on a GPU. Default: true.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`

	// EmbeddingConfig tunes the embeddings for signals and for tools. The cache has its own settings.
	// +optional
	EmbeddingConfig EmbeddingConfig `json:"embedding_config,omitzero"`
}

// EmbeddingConfig tunes the embeddings for signals and for tools.
type EmbeddingConfig struct {
	// ModelType chooses the embedding model for signals and for tools. Default: mmbert.
	// +kubebuilder:validation:Enum=qwen3;gemma;mmbert
	// +optional
	ModelType string `json:"model_type,omitempty"`

	// PreloadEmbeddings computes the embeddings of the signals' examples when the router starts. Default: true.
	// +optional
	PreloadEmbeddings *bool `json:"preload_embeddings,omitempty"`

	// TargetDimension is the number of dimensions of an embedding. Default: 768.
	// +kubebuilder:validation:Enum=64;128;256;512;768
	// +optional
	TargetDimension *int32 `json:"target_dimension,omitempty"`

	// TargetLayer names the layer of the mmBERT model from which to take an embedding. It is written to the router's
	// file, but has no effect in router v0.3.0. Default: 22.
	// +kubebuilder:validation:Enum=3;6;11;22
	// +optional
	TargetLayer *int32 `json:"target_layer,omitempty"`

	// EnableSoftMatching applies min_score_threshold to the embedding signals when no such signal reaches its own
	// threshold. Default: true.
	// +optional
	EnableSoftMatching *bool `json:"enable_soft_matching,omitempty"`

	// MinScoreThreshold is the lowest similarity that counts as a soft match. Default: "0.5".
	// +optional
	MinScoreThreshold Fraction `json:"min_score_threshold,omitempty"`
}

// BertModel configures the BERT embedding model.
type BertModel struct {
	// ModelID is the path of the BERT model, in the same form as the paths in embedding_models. Default:
	// models/mom-embedding-light.
	// +optional
	ModelID string `json:"model_id,omitempty"`

	// Threshold is another name for embedding_models.embedding_config.min_score_threshold, accepted for manifests
	// written for the upstream operator. Prefer min_score_threshold. If both are set, they must be equal.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// UseCPU is another name for embedding_models.use_cpu, accepted for manifests written for the upstream operator.
	// Prefer embedding_models.use_cpu. If both are set, they must be equal.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`
}

// ClassifierModel has the settings that all classifiers share. A classifier's model is downloaded only if the routing
// uses its type of signal.
type ClassifierModel struct {
	// ModelID is the path of the classifier's model: either models/<name>, for a model that the router knows and
	// downloads, or an absolute path that exists in the pod. Default: the router's own choice.
	// +optional
	ModelID string `json:"model_id,omitempty"`

	// Threshold is the lowest confidence at which the classifier's result counts. Default: the router's own value.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// UseCPU runs the classifier on the CPU, and not on a GPU. Default: true.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`

	// UseModernBERT declares that the model is a ModernBERT model. It makes use_mmbert_32k default to false.
	// +optional
	UseModernBERT *bool `json:"use_modernbert,omitempty"`

	// UseMmBERT32K declares that the model is an mmBERT-32K model. Default: true if model_id is unset or contains 32k.
	// +optional
	UseMmBERT32K *bool `json:"use_mmbert_32k,omitempty"`
}

// PromptGuard configures the classifier that detects jailbreak attempts. It guards nothing until a decision uses a
// jailbreak signal.
type PromptGuard struct {
	ClassifierModel `json:",inline"`

	// Enabled switches the classifier on or off. It must not be false while the routing checks for jailbreaks. Default:
	// true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// Variant is the upstream operator's newer form of use_mmbert_32k: mmbert32k means true, and candle means false.
	// +kubebuilder:validation:Enum=candle;mmbert32k
	// +optional
	Variant string `json:"variant,omitempty"`

	// JailbreakMappingPath is the path of the file that lists the model's labels. Default: jailbreak_type_mapping.json
	// in the model's folder.
	// +optional
	JailbreakMappingPath string `json:"jailbreak_mapping_path,omitempty"`
}

// Classifier configures the classifiers behind domain and pii signals.
type Classifier struct {
	// CategoryModel configures the classifier behind domain signals, which finds a prompt's subject.
	// +optional
	CategoryModel *CategoryModel `json:"category_model,omitempty"`

	// PIIModel configures the classifier behind pii signals, which finds personal data in a prompt.
	// +optional
	PIIModel *PIIModel `json:"pii_model,omitempty"`
}

// CategoryModel configures the classifier that finds a prompt's subject, such as math or law.
type CategoryModel struct {
	ClassifierModel `json:",inline"`

	// CategoryMappingPath is the path of the file that lists the model's labels. Default: category_mapping.json in the
	// model's folder.
	// +optional
	CategoryMappingPath string `json:"category_mapping_path,omitempty"`
}

// PIIModel configures the classifier that finds personal data in a prompt.
type PIIModel struct {
	ClassifierModel `json:",inline"`

	// PIIMappingPath is the path of the file that lists the model's labels. Default: pii_type_mapping.json in the
	// model's folder.
	// +optional
	PIIMappingPath string `json:"pii_mapping_path,omitempty"`
}
