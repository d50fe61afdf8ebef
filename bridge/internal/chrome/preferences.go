package chrome

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
)

// stopAutofill keeps Chrome from storing what is entered in forms. No flag does that, and one preference covers both addresses and single fields.
func (p *profile) stopAutofill() error {
	path := filepath.Join(p.dir, "Default", "Preferences")
	all := map[string]json.RawMessage{}
	if content, err := os.ReadFile(path); err == nil && (json.Unmarshal(content, &all) != nil || all == nil) {
		all = map[string]json.RawMessage{} // Chrome would start afresh too
	}
	autofill := map[string]json.RawMessage{}
	if json.Unmarshal(all["autofill"], &autofill) != nil || autofill == nil {
		autofill = map[string]json.RawMessage{}
	}
	off := json.RawMessage("false")
	if bytes.Equal(autofill["profile_enabled"], off) && bytes.Equal(autofill["credit_card_enabled"], off) {
		return nil
	}
	autofill["profile_enabled"], autofill["credit_card_enabled"] = off, off
	all["autofill"], _ = json.Marshal(autofill) // it was read from JSON
	content, _ := json.Marshal(all)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o600)
}
