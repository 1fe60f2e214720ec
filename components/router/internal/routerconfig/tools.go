package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

// tools is the API type, with a number in place of its threshold.
type tools struct {
	routerv1.Tools
	SimilarityThreshold json.Number `json:"similarity_threshold"`
}

// addTools translates spec.toolsDb and spec.config.tools.
func (t *translator) addTools() error {
	var err error
	t.out.Tools, err = encodeTools(t.Spec.ToolsDB)
	if err != nil {
		return fmt.Errorf("spec.toolsDb: %w", err)
	}
	hasEntries := len(t.Spec.ToolsDB) > 0

	spec := t.config.Tools
	if spec == nil || !ptr.Deref(spec.Enabled, true) {
		if hasEntries && !t.uses.plugins.Has("tool_selection") {
			t.noteIdle("spec.toolsDb", "spec.config.tools is off")
		}
		return nil
	}
	settings := defaults.Fill(routerv1.Tools{Enabled: new(true), SimilarityThreshold: "0.2"}, *spec)
	dbPath := cmp.Or(settings.ToolsDBPath, ToolsPath)
	if hasEntries && dbPath != ToolsPath && dbPath != "/app/"+ToolsPath {
		return fmt.Errorf("spec.config.tools.tools_db_path: spec.toolsDb is at %s, and would not be read", ToolsPath)
	}
	if !t.uses.plugins.HasAny("tools", "tool_selection") {
		t.noteIdle("spec.config.tools",
			"only decisions with the tools or tool_selection plugin use it, and no decision has either plugin")
	}
	t.file.Global.Integrations.Tools = &tools{Tools: settings, SimilarityThreshold: number(settings.SimilarityThreshold)}
	return nil
}

// encodeTools returns the content of the file at ToolsPath.
func encodeTools(toolsDB []routerv1.ToolEntry) ([]byte, error) {
	entries := []routerv1.ToolEntry{} // The router cannot read null.
	for _, entry := range toolsDB {
		entry.Tool.Type = "function"
		entry.Description = cmp.Or(entry.Description, entry.Tool.Function.Description, entry.Tool.Function.Name)
		entries = append(entries, entry)
	}
	return json.MarshalIndent(entries, "", "  ")
}
