package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"greensim/experiments/presets"
	"greensim/sim/param"
)

// whileWanted offers nothing once a command has all its arguments.
func whileWanted(offer cobra.CompletionFunc) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		if len(args) > 0 && cmd.ValidateArgs(append(slices.Clip(args), typed)) != nil {
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		return offer(cmd, args, typed)
	}
}

// completePresets offers the presets' names, any other names, and files.
func completePresets(withSweeps bool, others ...string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		names := slices.Clone(others)
		for _, preset := range presets.All() {
			if withSweeps || !preset.IsSweep {
				names = append(names, cobra.CompletionWithDesc(preset.Name, preset.Help))
			}
		}
		// A shell is better at paths, but offers them only if it is given no words.
		if !slices.ContainsFunc(names, func(name string) bool { return strings.HasPrefix(name, typed) }) {
			return nil, cobra.ShellCompDirectiveDefault
		}
		return completer(func(*cobra.Command, []string, string) []cobra.Completion {
			return append(names, filesBeside(typed)...)
		}).matching(cmd, args, typed)
	}
}

// filesBeside lists the folder of a path that is being typed. Hidden files wait for their dot.
func filesBeside(typed string) (paths []cobra.Completion) {
	dir, begun := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(dir))
	for _, entry := range entries {
		name := entry.Name()
		if entry.IsDir() {
			name += "/"
		}
		if begun != "" || name[0] != '.' {
			paths = append(paths, dir+name)
		}
	}
	return paths
}

// completeListable offers the topics, kinds and keys that list explains.
func completeListable(kinds param.Registry) completer {
	return func(cmd *cobra.Command, _ []string, typed string) []cobra.Completion {
		topics, words := listable(catalogue(kinds))
		slices.Sort(words)
		for _, key := range keysOf(kinds, cmd, nil).complete(typed, false) {
			name, _, _ := strings.Cut(key, "=")
			words = append(words, name)
		}
		return append(topics, words...)
	}
}
