package routerconfig

import (
	"cmp"
	"encoding/json"
	"fmt"

	"k8s.io/utils/ptr"

	routerv1 "kingpost.io/kingpost/apis/router/v1alpha1"
	"kingpost.io/kingpost/pkg/defaults"
)

type tools struct {
	routerv1.Tools
	SimilarityThreshold json.Number `json:"similarity_threshold"`
}

func (t *translation) tools() (err error) {
	entries := []routerv1.ToolEntry{} // The router cannot read null.
	for _, entry := range t.Spec.ToolsDB {
		entry.Tool.Type = "function"
		entry.Description = cmp.Or(entry.Description, entry.Tool.Function.Description, entry.Tool.Function.Name)
		entries = append(entries, entry)
	}
	if t.out.Tools, err = json.MarshalIndent(entries, "", "  "); err != nil {
		return fmt.Errorf("spec.toolsDb: %w", err)
	}

	asked := t.config.Tools
	if asked == nil || !ptr.Deref(asked.Enabled, true) {
		if len(entries) > 0 && !t.uses.plugins.Has("tool_selection") {
			t.idle("spec.toolsDb", "%stools is off", root)
		}
		return nil
	}
	set := defaults.On(routerv1.Tools{Enabled: new(true), SimilarityThreshold: "0.2"}, *asked)
	switch own := cmp.Or(set.ToolsDBPath, ToolsPath); {
	case own != ToolsPath && own != "/app/"+ToolsPath && len(entries) > 0:
		return fmt.Errorf("%stools.tools_db_path: spec.toolsDb is at %s, and would not be read", root, ToolsPath)
	case !t.uses.plugins.HasAny("tools", "tool_selection"):
		t.idle(root+"tools", "only decisions with the tools or tool_selection plugin use it, and none has")
	}
	t.file.Global.Integrations.Tools = &tools{set, number(set.SimilarityThreshold)}
	return nil
}
