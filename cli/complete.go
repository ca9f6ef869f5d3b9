package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"greensim/experiments/scenario"
	"greensim/results"
	"greensim/sim/param"
)

// A completer offers words for a flag, given the command's arguments and what
// has been typed of the flag's value.
type completer func(cmd *cobra.Command, args []string, typed string) []cobra.Completion

// addCompletions completes the flags that name keys, or what a folder holds.
// Only a command or a flag that asks for files is offered them.
func addCompletions(root *cobra.Command, kinds param.Registry) {
	flags := map[string]completer{
		"set": func(cmd *cobra.Command, args []string, typed string) []cobra.Completion {
			return keysOf(kinds, cmd, args).complete(typed, false)
		},
		"vary": func(cmd *cobra.Command, args []string, typed string) []cobra.Completion {
			return keysOf(kinds, cmd, args).complete(typed, true)
		},
		"detail":   commaList(func(*cobra.Command, []string, string) []cobra.Completion { return detailChoices() }),
		"only":     commaList(sweepScenarios),
		"metric":   commaList(fromResults(metricNames)),
		"baseline": fromResults(func(a *results.Analysis, _ string) []string { return results.Labels(a.Groups, a.By) }),
		"where":    fromResults(conditions),
		"by":       variedKeys,
	}
	for _, cmd := range root.Commands() {
		for name, offer := range flags {
			_ = cmd.RegisterFlagCompletionFunc(name, offer.matching) // it fails if the command has no such flag
		}
		if strings.Contains(cmd.Use, " DIR") {
			cmd.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		}
		if cmd.ValidArgsFunction != nil {
			cmd.ValidArgsFunction = whileWanted(cmd.ValidArgsFunction)
		}
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	addCompletionScripts(root)
}

// matching keeps the words that go on from what was typed. The shell adds no
// space where more must follow.
func (offer completer) matching(cmd *cobra.Command, args []string, typed string) (words []cobra.Completion, then cobra.ShellCompDirective) {
	then = cobra.ShellCompDirectiveNoFileComp
	seen := map[string]bool{}
	for _, offered := range offer(cmd, args, typed) {
		word, _, _ := strings.Cut(offered, "\t")
		if strings.HasPrefix(word, typed) && !seen[word] {
			words, seen[word] = append(words, offered), true
			if strings.ContainsAny(word[max(0, len(word)-1):], ".=/") {
				then |= cobra.ShellCompDirectiveNoSpace
			}
		}
	}
	return words, then
}

func prefixed(prefix string, words []cobra.Completion) []cobra.Completion {
	all := make([]cobra.Completion, len(words))
	for i, word := range words {
		all[i] = prefix + word
	}
	return all
}

// commaList completes the last of some words with commas between them.
func commaList(offer completer) completer {
	return func(cmd *cobra.Command, args []string, typed string) []cobra.Completion {
		return prefixed(typed[:strings.LastIndex(typed, ",")+1], offer(cmd, args, typed))
	}
}

// fromResults offers words from the folder that the command is given.
func fromResults(offer func(a *results.Analysis, typed string) []string) completer {
	return func(cmd *cobra.Command, args []string, typed string) []cobra.Completion {
		if len(args) == 0 {
			return nil
		}
		folder, err := results.ReadFolder(args[0])
		if err != nil {
			return nil
		}
		by, _ := cmd.Flags().GetString("by")
		a, err := folder.Analyse(by)
		if err != nil {
			return nil
		}
		return offer(a, typed)
	}
}

func metricNames(a *results.Analysis, _ string) (names []string) {
	for _, metric := range a.Metrics {
		names = append(names, cobra.CompletionWithDesc(metric.Name, metric.Help))
	}
	return names
}

func conditions(a *results.Analysis, typed string) (words []string) {
	for k, key := range a.Keys {
		if strings.Contains(typed, "=") {
			words = append(words, prefixed(key+"=", results.Labels(a.Groups, k))...)
		} else {
			words = append(words, key+"=")
		}
	}
	return words
}

// variedKeys offers those of a folder, or of a sweep that is about to run.
func variedKeys(cmd *cobra.Command, args []string, typed string) []cobra.Completion {
	varied, err := cmd.Flags().GetStringArray("vary")
	if err != nil {
		return fromResults(func(a *results.Analysis, _ string) []string { return a.Keys })(cmd, args, typed)
	}
	keys := []string{results.ScenarioKey, results.SchedulerKey}
	for _, word := range varied {
		key, _, _ := strings.Cut(word, "=")
		keys = append(keys, key)
	}
	return slices.Concat(keys, entryKeys(documentOf(args).Get("vary")))
}

func sweepScenarios(_ *cobra.Command, args []string, _ string) (names []cobra.Completion) {
	list := documentOf(args).Get("scenarios")
	if list == nil {
		return nil
	}
	for _, item := range list.Items {
		if name := item.Get("name"); name != nil {
			names = append(names, name.Text)
		} else if doc, errs := scenario.Read(item.Text, item.Origin); errs == nil {
			names = append(names, doc.Name)
		}
	}
	return names
}

// documentOf reads the preset or file that the first argument names, or returns nil.
func documentOf(args []string) *param.Node {
	if len(args) == 0 {
		return nil
	}
	doc, _ := scenario.Read(args[0], param.Origin{})
	return doc.Root
}

func entryKeys(n *param.Node) (keys []string) {
	if n != nil {
		for _, entry := range n.Entries {
			keys = append(keys, entry.Key)
		}
	}
	return keys
}
