package v1alpha1

// EmbeddingModels are the models that compare texts. A path is one of the router's models/<name>, which is downloaded,
// or an absolute path that exists.
type EmbeddingModels struct {
	// MmBertModelPath defaults to models/mmbert-embed-32k-2d-matryoshka.
	// +optional
	MmBertModelPath string `json:"mmbert_model_path,omitempty"`

	// Qwen3ModelPath defaults to models/mom-embedding-pro.
	// +optional
	Qwen3ModelPath string `json:"qwen3_model_path,omitempty"`

	// GemmaModelPath defaults to models/mom-embedding-flash, which needs HF_TOKEN.
	// +optional
	GemmaModelPath string `json:"gemma_model_path,omitempty"`

	// UseCPU defaults to true.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`

	// EmbeddingConfig applies to signals and tools.
	// +optional
	EmbeddingConfig EmbeddingConfig `json:"embedding_config,omitzero"`
}

// EmbeddingConfig tunes the embeddings of signals and tools.
type EmbeddingConfig struct {
	// ModelType defaults to mmbert.
	// +kubebuilder:validation:Enum=qwen3;gemma;mmbert
	// +optional
	ModelType string `json:"model_type,omitempty"`

	// PreloadEmbeddings embeds the examples at the start. Default: true.
	// +optional
	PreloadEmbeddings *bool `json:"preload_embeddings,omitempty"`

	// TargetDimension defaults to 768.
	// +kubebuilder:validation:Enum=64;128;256;512;768
	// +optional
	TargetDimension *int32 `json:"target_dimension,omitempty"`

	// TargetLayer defaults to 22.
	// +kubebuilder:validation:Enum=3;6;11;22
	// +optional
	TargetLayer *int32 `json:"target_layer,omitempty"`

	// EnableSoftMatching takes the best rule when none passes its own threshold. Default: true.
	// +optional
	EnableSoftMatching *bool `json:"enable_soft_matching,omitempty"`

	// MinScoreThreshold is the least score for that. Default: "0.5".
	// +optional
	MinScoreThreshold Fraction `json:"min_score_threshold,omitempty"`
}

// BertModel is the BERT embedding model.
type BertModel struct {
	// ModelID defaults to models/mom-embedding-light.
	// +optional
	ModelID string `json:"model_id,omitempty"`

	// Threshold is another name for embedding_models.embedding_config.min_score_threshold.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// UseCPU is another name for embedding_models.use_cpu.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`
}

// ClassifierModel is what all classifiers have. Each is downloaded only when routing uses its signal.
type ClassifierModel struct {
	// ModelID defaults to the router's own choice.
	// +optional
	ModelID string `json:"model_id,omitempty"`

	// Threshold is the least confidence. Default: the router's own.
	// +optional
	Threshold Fraction `json:"threshold,omitempty"`

	// UseCPU defaults to true.
	// +optional
	UseCPU *bool `json:"use_cpu,omitempty"`

	// UseModernBERT says that the model is a ModernBERT, and so no mmBERT-32K.
	// +optional
	UseModernBERT *bool `json:"use_modernbert,omitempty"`

	// UseMmBERT32K says that the model is an mmBERT-32K. Default: whether model_id is unset or has 32k in it.
	// +optional
	UseMmBERT32K *bool `json:"use_mmbert_32k,omitempty"`
}

// PromptGuard is the jailbreak classifier. It guards nothing until a decision uses a jailbreak signal.
type PromptGuard struct {
	ClassifierModel `json:",inline"`

	// Enabled defaults to true.
	// +optional
	Enabled *bool `json:"enabled,omitempty"`

	// JailbreakMappingPath defaults to jailbreak_type_mapping.json in the model's folder.
	// +optional
	JailbreakMappingPath string `json:"jailbreak_mapping_path,omitempty"`
}

// Classifier holds the models behind domain and pii signals.
type Classifier struct {
	// CategoryModel is behind domain signals.
	// +optional
	CategoryModel *CategoryModel `json:"category_model,omitempty"`

	// PIIModel is behind pii signals.
	// +optional
	PIIModel *PIIModel `json:"pii_model,omitempty"`
}

// CategoryModel is the domain classifier.
type CategoryModel struct {
	ClassifierModel `json:",inline"`

	// CategoryMappingPath defaults to category_mapping.json in the model's folder.
	// +optional
	CategoryMappingPath string `json:"category_mapping_path,omitempty"`
}

// PIIModel is the classifier of personal data.
type PIIModel struct {
	ClassifierModel `json:",inline"`

	// PIIMappingPath defaults to pii_type_mapping.json in the model's folder.
	// +optional
	PIIMappingPath string `json:"pii_mapping_path,omitempty"`
}
