package contract

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func TestCommands(t *testing.T) {
	describe := func(change func(*cobra.Command)) Surface {
		root, run := &cobra.Command{Use: "tool"}, &cobra.Command{Use: "run", Aliases: []string{"go"}, Hidden: true}
		root.AddCommand(run)
		run.Flags().StringP("size", "s", "1", "")
		change(run)
		s := Surface{}
		s.AddCommand(root, strings.NewReplacer())
		return s
	}
	for name, c := range map[string]struct {
		change func(*cobra.Command)
		words  string
	}{
		"a command is renamed": {func(c *cobra.Command) { c.Use = "walk" }, "tool run: is gone"},
		"an alias is removed":  {func(c *cobra.Command) { c.Aliases = nil }, "tool go: is gone"},
		"a flag is removed":    {func(c *cobra.Command) { c.ResetFlags() }, "tool run --size: is gone"},
		"no shorthand":         {func(c *cobra.Command) { c.Flag("size").Shorthand = "" }, "tool run -s: is gone"},
		"another default":      {func(c *cobra.Command) { c.Flag("size").DefValue = "2" }, `is string, default "2"`},
		"another type":         {func(c *cobra.Command) { c.ResetFlags(); c.Flags().IntP("size", "s", 1, "") }, `is int, default "1"`},
		"a flag is required":   {func(c *cobra.Command) { _ = c.MarkFlagRequired("size") }, "is required string"},
		"a new one is":         {func(c *cobra.Command) { c.Flags().Bool("sure", false, ""); _ = c.MarkFlagRequired("sure") }, "--sure: is new and required"},
		"an optional flag":     {func(c *cobra.Command) { c.Flags().Bool("fast", false, "") }, ""},
		"a flag moves up":      {func(c *cobra.Command) { c.ResetFlags(); c.Parent().PersistentFlags().StringP("size", "s", "1", "") }, ""},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, Commands, describe(func(*cobra.Command) {}), describe(c.change), c.words)
		})
	}
}
