package redact

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// In these texts, «» marks what has to be hidden. Everything else has to stay.
var texts = []string{
	`proxy http://«me:hunter@2»@proxy:3128/a@b and https://«token»@git.test`,
	`postgres://«app:a/b#c»@db:5432/shop`,
	`dial app:«hunter2»@tcp(db:3306)/shop`,
	`GET /v1?model=small&api_key=«a%2Fb»&key=«abc»&X-Amz-Signature=«def»&page=2 200`,
	`{"url":"https://a.test/?page=2\u0026sig=«abc»\u0026key=«d»\u0026n=1"}`,
	"> Authorization: «Digest user=a, response=b»\n> Accept: */*",
	`headers=map[Accept:[*/*] X-Api-Key:[«abc def»] Cookie:[«a=b; c=d»]] status=401`,
	`sent Bearer «abc.DEF-123» and Basic «bWU6aHVudGVyMg==» twice`,
	`{"user":"me","password":"«a \"b\" c\\»","n":1}`,
	`{"msg":"got {\"password\":\"«a\\\"b»\",\"n\":1}"}`,
	`{"name":"HF_TOKEN","value":"«abc»"},{"name":"MODE","value":"fast"}`,
	`{'clientSecret': '«it''s»', 'id': 1}`,
	"sasl.username=me\nsasl.password = «two words»\nacks=all",
	"sasl.jaas.config=«a.ScramLoginModule required \\\n  username=\"me\" password=\"x\";»\nacks=all",
	`a.PlainLoginModule required username="me" password="«x y»" user_alice="«z»";`,
	"db:\n  password: «|\n    one\n    two»\n  host: db",
	`level=info PGPASSWORD=«a,b;c» host=db`,
	`run --api-key «abc» --token=«def» -password «ghi» --auth --port 80`,
	"proxy_set_header X-Api-Key \"«a b»\";\nproxy_set_header Authorization «Token c»;\nproxy_set_header Host shop;",
	`<password>«a b»</password><user>me</user>`,
	"key: «-----BEGIN EC PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\nMHcC\n-----END EC PRIVATE KEY-----», loaded",
	"«AQEF\nMHcC\n-----END PRIVATE KEY-----»\nloaded.",
	"cut: «-----BEGIN PRIVATE KEY-----\nMHcC\nAQ»",
	`jwt «eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.c2ln» for «sk-proj-abcdefghij0123456789-x».`,

	`ghcr.io/a/b:1.2@sha256:0123 from https://a.test:8443/@scope/pkg by me@a.test at http://[::1]:80/a@b`,
	`max_tokens=500 topologyKey: zone key=orders passwordSecretRef: db bypass=1 user_id="7" task-abcdefghijklmnopqrstuvwxyz`,
	"\tssl.key.password = null\n\tsasl.jaas.config = [hidden]\n\tssl.client.auth = none",
	`spec.redis.password: is too short; cannot read the Secret db-password: not found; Basic authentication failed`,
	`with password=${DB_PASSWORD} "secret":{"secretName":"db"} --pull-secret=mirror`,
	`RequestHeader(apiKey=METADATA, apiVersion=12) from VoterNode(voterKey=ReplicaKey(id=0), votedKey=Optional.empty)`,
	"-----BEGIN CERTIFICATE-----\nMIIB\n-----END CERTIFICATE-----",
}

// unmarked returns a text without its marks, and the same text with the marked parts hidden.
func unmarked(marked string) (text, hidden string) {
	for i, part := range strings.Split(strings.ReplaceAll(marked, "»", "«"), "«") {
		text += part
		if i%2 == 1 {
			part = Hidden
		}
		hidden += part
	}
	return text, hidden
}

func TestTextHidesCredentialsAndNothingElse(t *testing.T) {
	for _, marked := range texts {
		text, want := unmarked(marked)
		assert.Equal(t, want, Text(text))
		assert.Equal(t, want, Text(want), "a second pass")
	}
}

func TestIsCredentialPath(t *testing.T) {
	for _, path := range []string{"spec.redis.password", "env[HF_TOKEN].value", "data[tls.key]", "a[0].apiKey", "env[DB_PASS_2]", "env[AZURE_CONNECTION_STRING].value"} {
		assert.True(t, IsCredentialPath(path), path)
	}
	for _, path := range []string{"spec.secretKeyRef.key", "spec.topologyKey", "spec.maxTokens", "env[MODE].value", "status.connectionSecret", "annotations[kingpost.io/rotate-password]"} {
		assert.False(t, IsCredentialPath(path), path)
	}
}

func FuzzAKnownValueIsNeverLeft(f *testing.F) {
	for _, marked := range texts {
		text, _ := unmarked(marked)
		f.Add(text[:len(text)/2], text[len(text)/2:])
	}
	const value = "Zq7-known/value"
	f.Fuzz(func(t *testing.T, before, after string) {
		r := New(nil)
		r.LearnSecret("a", value)
		r.LearnSecret("b", before+after)
		assert.NotContains(t, r.Text(before+value+after), value)
		assert.NotContains(t, r.hideField(before+value+after, field{}), value)
	})
}
