package v1alpha1

// Client is a team or an application that may send requests, with its key and its limits.
type Client struct {
	// Name identifies the client in metrics, in logs and in the counts of its limits.
	Name Label `json:"name"`

	// KeySecretRef names the Secret's entry that holds the client's key. If the Secret also has an entry of that name
	// followed by ".secondary", both keys are accepted, which lets a key be rotated with no failed request. Default:
	// Kingpost generates a key, into the entry "key" of the Secret <router>-client-<name>.
	// +optional
	KeySecretRef *RequiredSecretKey `json:"keySecretRef,omitempty"`

	// Models lists the models and adapters that may answer the client. It binds the model "auto" and the fallbacks too.
	// A model's name includes its adapters. Default: all models.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=128
	// +listType=set
	// +optional
	Models []ModelName `json:"models,omitempty"`

	// Limits bounds the client's requests and tokens. Default: no limit.
	// +optional
	Limits ClientLimits `json:"limits,omitzero"`
}

// ClientLimits bounds what one client may use, over all models. A minute is any 60 seconds, and a day starts at
// midnight in UTC. A request that finds a limit spent gets the status 429.
type ClientLimits struct {
	// RequestsPerMinute is the largest number of requests in a minute.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	// +optional
	RequestsPerMinute int64 `json:"requestsPerMinute,omitempty"`

	// RequestsPerDay is the largest number of requests in a day.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	// +optional
	RequestsPerDay int64 `json:"requestsPerDay,omitempty"`

	// TokensPerMinute is the number of input and output tokens in a minute, after which requests are refused.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	// +optional
	TokensPerMinute int64 `json:"tokensPerMinute,omitempty"`

	// TokensPerDay is the number of input and output tokens in a day, after which requests are refused.
	// +kubebuilder:validation:Minimum=1
	// +kubebuilder:validation:Maximum=1000000000000
	// +optional
	TokensPerDay int64 `json:"tokensPerDay,omitempty"`
}

// LimitStore is a Redis or Valkey server in which all pods of a router keep the counts for their clients' limits. While
// the server cannot be reached, each pod enforces the limits by itself.
type LimitStore struct {
	// Address is the server's host and port, such as valkey:6379. The server must not be in cluster mode.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=260
	Address string `json:"address"`

	// Username is the user to log in as, with the password. Default: the server's default user.
	// +kubebuilder:validation:MaxLength=253
	// +optional
	Username string `json:"username,omitempty"`

	// PasswordSecretRef names the Secret's entry that holds the password. Default: no login.
	// +optional
	PasswordSecretRef *RequiredSecretKey `json:"passwordSecretRef,omitempty"`

	// TLS, if given, makes the pods connect over TLS. The server's certificate must be valid for the address's host.
	// +optional
	TLS *LimitStoreTLS `json:"tls,omitempty"`
}

// LimitStoreTLS configures TLS to the limit store.
type LimitStoreTLS struct {
	// CASecretRef names a Secret's entry that holds CA certificates as PEM. If it is set, no other CA is trusted.
	// Default: the Platform's trustedCABundle, and the CAs of Kingpost's image.
	// +optional
	CASecretRef *RequiredSecretKey `json:"caSecretRef,omitempty"`
}
