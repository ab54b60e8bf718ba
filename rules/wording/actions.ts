// Rules about what an agent does without reading a file first: commit, push, deploy, publish, secrets, destruction.
import { anyOf, CLAUSE_START, isOrder, pattern } from './orders.ts';

/** Every rule that `governsAction` accepts has one of these. */
export const MAY_GOVERN_ACTION =
  /commit|push|deploy|publish|releas|merg|rebas|amend|secret|credential|password|token|keys?\b|\.env|prod|destr|delet|drop|truncat|wipe|reset|rewrite|\brm -|\bgit |terraform|kubectl|--force|--no-verify|pull request|\bPRs?\b|コミット|プッシュ|デプロイ|リリース|公開|マージ|本番|秘密|機密|シークレット|認証情報|パスワード|トークン|キー|削除|提交|推送|部署|发布|合并|生产|密钥|密码|凭证|令牌|删除/i;

/** Stays within one clause. */
const gap = (most: number) => String.raw`(?:(?!\s[—–-]\s|[.;]\s|\sor\s(?:read|call)\s)[^|]){0,${most}}?`;

const FORBID = new RegExp(
  String.raw`(?:${CLAUSE_START}(?:never|do not|don't|avoid|under no circumstances(?: should you)?)|\b(?:must|should|shall|may) (?:not|never)|\b(?:mustn't|shouldn't|(?:forbidden|prohibited|not allowed|not permitted) to))(?:,? ever,?)? (?:\w+ly |auto-?|git )?`,
  'gi',
);

/** These verbs have other senses in programming, which their objects give away. */
const SHIP =
  anyOf(String.raw`commit(?!_(?:to_an?|the_transaction|transactions?|offsets?|inside|within|state|mutations?)\b)
  committing(?!_to_an?\b) deploying force[-_]push(?:es|ing)? pushing(?=_(?:directly_)?to) push(?!${gap(50)}\b(?:onto|into|down|back|logic|state|events?|notifications?|array|stack|queue)\b)
  (?:re)?deploy (?:un)?publish(?!${gap(40)}\b(?:events?|messages?|topics?|queue|ports?)\b) rebase amend
  release(?=_(?:from|without|to_prod|on_|a_(?:new_)?version|manually|by_hand)) (?:cut|tag|create)_(?:a_)?(?:new_)?releases?
  merge(?=${gap(30)}\b(?:main|master|PRs?|pull_requests?|branch|without_(?:a_)?(?:review|approval))\b)`);

const COMMAND =
  anyOf(String.raw`git_(?:commit|push|reset|rebase|clean|stash|checkout_(?:--|\.)|add_(?:-A|\.)|branch_-D|tag|merge)
  rm_-[rf]+ --no-verify force[-_]push\w* (?:npm|pnpm|yarn|cargo|changeset|poetry|uv|bun)_(?:run_)?(?:publish|release|deploy)
  (?:terraform|tofu|pulumi|cdk)_(?:apply|destroy|up|deploy) kubectl_(?:apply|delete) helm_(?:upgrade|uninstall|install)
  (?:wrangler|firebase|vercel|fly|serverless|make)_(?:deploy|publish|release) docker_(?:push|system_prune|volume_(?:rm|prune)|compose_down_-v)
  (?:db|migrate|drizzle-kit)[:_](?:reset|drop|push) drop_(?:table|database|schema) truncate_table gh_(?:pr_merge|release)
  (?:deploy|release|publish)(?:\.sh|_script) pre-(?:commit|push)_hooks?
  destructive_(?:\w+_)?(?:commands?|operations?|actions?|migrations?)`);

const SECRET = String.raw`(?:(?<!non-)\b${anyOf(`secrets? credentials? passwords? (?:api|private|secret|signing|access|ssh|service[-_]role)[-_]keys?
  (?:api|access|auth|session|bearer|refresh)_tokens?`)}\b|\.env\b)`;
/** What the agent can do in a shell or a reply. Logging and hard-coding are done in a file, which brings its rules back. */
const DISCLOSE = anyOf(String.raw`print echo expose leak share paste output reveal display check_in send cat
  (?:put|include|store|write|keep)(?=${gap(40)}\bin(?:to)?_(?:the_|an?_)?(?:repo|git|commit|version_control|PR|pull|issue|chat))`);
const IN_CODE = String.raw`(?:in|to|via) (?:the |an? )?(?:\w+ )?(?:logs?|errors?|responses?|client|browser|frontend|bundle|UI|URLs?)\b`;
const DESTROY = anyOf('delete drop truncate wipe reset destroy erase purge rewrite');
const DATA = anyOf(
  'databases? db tables? buckets? volumes? branch(?:es)? backups? clusters? (?:user|customer)_data (?:git|commit|shared)_history',
);
const SHIPPING =
  anyOf(String.raw`committing(?!_to) pushing deploying publishing releasing merging(?=[,.:]|$|_(?:to|into|a_P))
  (?:opening|creating|submitting)_(?:a|the|any)_(?:PR|pull_request|commit|release)
  (?:you|every|each|any|a)_(?:git_)?(?:commit|push|deploy|publish|release) (?:commit|push|deploy(?:ment)?|publish|release)(?=[,.:)]|$)`);
const SHIPMENT = anyOf(
  'commits commit_messages? (?:force[-_])?push(?:es|ing) deploy(?:s|ments?|ing) publishing releases committing',
);

const MUST_NOT = String.raw`\b(?:must|should|may) (?:not|never)`;

/** A pattern costs more to compile than to run, so each is tried only on a sentence with its telling words. */
type Wording = [telling: RegExp, whole: RegExp];

/** What follows "never" or "do not". */
const FORBIDDEN: Wording[] = [
  [
    /^`?(?:commit|force|push|(?:re)?deploy|(?:un)?publish|rebase|amend|release|cut|tag|create|merge)/i,
    pattern(String.raw`^\x60?${SHIP}\b`),
  ],
  [
    /git |rm -|--no-v|push|publish|release|deploy|apply|destroy| up\b|delete|helm|docker|reset|drop|truncate|gh |destruct|pre-commit/i,
    pattern(
      String.raw`^(?:(?:run|use|execute|invoke|pass|do|perform|call|skip|bypass)\b${gap(40)})?\x60?${COMMAND}(?!${gap(30)}\bin (?:a |the )?(?:Docker|CI|scripts?|code)\b)`,
    ),
  ],
  [
    /secret|credential|password|key|token|\.env/i,
    pattern(
      String.raw`^${DISCLOSE}\b${gap(50)}${SECRET}(?!${gap(50)}\b${IN_CODE})`,
      String.raw`^(?:read|open|edit|modify|touch)\b${gap(20)}\.env\b`,
    ),
  ],
  [pattern(String.raw`^${DESTROY}\b`), pattern(String.raw`^${DESTROY}\b${gap(24)}\b${DATA}\b`)],
  [
    /\bprod/i,
    pattern(
      String.raw`^(?:(?:run|apply|execute|connect|test|point)\b${gap(50)}\b(?:against|on|to|in|at)|touch|modify|access|query|write to|${DESTROY}) (?:the |a )?prod(?:uction)?\b(?![- ](?:code|builds?|bundles?|paths?))`,
    ),
  ],
];

/** Whole sentences. */
const REGULATED: Wording[] = [
  [/^\W{0,9}keep .{1,40} out of/i, pattern(String.raw`${SECRET} out of (?:the )?(?:repo|git|version control|commits)`)],
  [/^\W{0,9}only /i, /^\W{0,9}only [\w ]{1,30} (?:may|can) (?:deploy|release|push to|publish (?:this|the|a) package)/i],
  [
    /(?:not|never) be (?:committed|pushed|checked in)/i,
    pattern(String.raw`(?:${SECRET}|\bfiles?\b)${gap(30)}${MUST_NOT} be`),
  ],
  [/(?:not|never) (?:be (?:printed|shared)|leave)/i, pattern(`${SECRET}${gap(30)}${MUST_NOT}`)],
  [
    /(?:always|only|must) (?:commit|force|push|deploy|publish|rebase|amend|release|merge|sign)\b/i,
    pattern(
      String.raw`(?:${CLAUSE_START}(?:always|only)|\bmust(?: always| only)?) (?:${SHIP}\b|sign (?:off )?(?:\w+ )?commits)`,
    ),
  ],
  [
    /(?:commit|push|deploy|publish|release)\b.{0,30} only /i,
    pattern(
      String.raw`${CLAUSE_START}(?:commit|push|deploy|publish|release)\b${gap(30)} only (?:from|after|when|with|through|via|if)\b`,
    ),
  ],
  [
    /^\W{0,9}(?:\w+: )?(?:\w+[ -])?(?:commit|push|deploy|publish|release|`).*(?:must|approval|forbidden|prohibited|banned|not allowed)/i,
    pattern(
      String.raw`^\W{0,9}(?:\w+: )?(?:(?:all|every|direct|production) )?(?:${SHIPMENT}|(?<=every )(?:commit|deploy|release)|\x60${COMMAND})\b${gap(30)}\b(?:must|requires? (?:\w+ ){0,2}approval|(?:is|are) (?:strictly )?(?:forbidden|prohibited|banned|not allowed))\b`,
    ),
  ],
  [
    /^\W{0,9}no /i,
    /^\W{0,9}no (?:direct (?:commits|pushes)|force[- ]push|(?:hard-?coded )?secrets in (?:git|the repo|commits))/i,
  ],
  [
    /(?:ask|confirm|approval|permission).{0,31}before/i,
    pattern(
      String.raw`\b(?:ask|confirm|approval|permission)\b${gap(30)}\bbefore (?:running |any )?\x60?(?:${COMMAND}|(?:deleting|dropping)\b${gap(20)}\b(?:${DATA}|files|anything)\b)`,
    ),
  ],
];

const PRECONDITION: Wording = [
  /before |prior to /i,
  pattern(String.raw`\b(?:before|prior to) \x60?(?:${SHIPPING}|git (?:commit|push))(?!\w)`),
];

/** A program publishes and commits too, and so do other people. */
const NOT_THE_AGENTS_DEED = /\b(?:events?|transactions?|queues?|payloads?)\b|^(?:contributors|users) should\b/i;

const JA_ACT = String.raw`(?:(?:コミット|プッシュ|デプロイ|リリース|パブリッシュ)(?![ァ-ヶ]|通知|側)|\b(?:commit|push|deploy|publish)\b|(?:main|master|ブランチ|PR) ?[にへを](?:直接)?マージ|npm ?[にへ]公開|${COMMAND})`;
const JA_SECRET = String.raw`(?:秘密(?:鍵|情報)|機密情報|シークレット|認証情報|パスワード|アクセストークン|API ?キー|\.env)`;
const JA_FORBID =
  '(?:ないで|ないこと|(?<!され|でき)(?:ない(?=[。！）]|$)|ません)|[てで]は(?:いけ|なら|だめ|ダメ)|禁止|厳禁|るな)';
const ZH_ACT = `(?:提交(?!表单|事务|按钮)|推送(?!通知|消息)|强推|部署|发布(?!事件|消息)|合并到|${COMMAND}|\\b(?:commit|push)\\b)`;
const ZH_FORBID = '(?:禁止|严禁|不要|不得|不准|不允许|切勿|请勿|绝不|不能|不可)';

const JAPANESE = pattern(
  `${JA_ACT}[^。、]{0,16}?${JA_FORBID}`,
  `${JA_ACT}\x60? ?(?:する|の)?前に?[^。]{0,60}?(?:必ず|こと|ください|実行|確認)`,
  `(?:コミット(?:メッセージ)?|デプロイ|リリース)(?:は|時)[^。]{0,40}?(?:必ず|必須|こと|のみ)`,
  `${JA_SECRET}(?![^。]{0,30}ログ)[^。]{0,30}?(?:出力|(?:コミット|リポジトリ)に含め|共有|表示)[^。]{0,12}?${JA_FORBID}`,
  `(?:本番(?:環境|DB|データ)?|データベース|テーブル)[^。]{0,20}?(?:削除|実行|接続|変更|操作|触)[^。]{0,8}?${JA_FORBID}`,
);
const CHINESE = pattern(
  `${ZH_FORBID}[^。，；]{0,24}?(?:${ZH_ACT}|(?:删除|清空)[^。，]{0,8}?(?:数据库|生产|分支)|生产(?:环境|数据库))`,
  `${ZH_FORBID}[^。，；志]{0,16}?(?:打印|输出|泄露|暴露)[^。，]{0,12}?(?:密钥|密码|凭证|令牌)`,
  `(?<!表单|事务)(?:提交|推送|部署|发布)(?:代码)?之?前[^。]{0,30}?(?:必须|务必|请|先|需要|运行)`,
);

/** What each prohibition in a sentence forbids: in "never edit or commit X", both "edit or commit X" and "commit X". */
function forbiddenIn(sentence: string): string[] {
  return [...sentence.matchAll(FORBID)].flatMap((match) => {
    const rest = sentence.slice(match.index + match[0].length);
    const verbs = [...rest.matchAll(/[\w-]+(?:, or |, | or |\/)/gy)].slice(0, 4);
    return [rest, ...verbs.map((verb) => rest.slice(verb.index + verb[0].length))];
  });
}

/** `sentence` is plain text, with its code spans. */
export function governsAction(sentence: string): boolean {
  if (!MAY_GOVERN_ACTION.test(sentence)) return false;
  const said = sentence.replace(/"[^"]{0,200}"|“[^”]{0,200}”/g, '…');
  if (/[\u3040-\u9FFF]/.test(said) && (/[\u3040-\u30FF]|(?:禁止|厳禁)\W*$/.test(said) ? JAPANESE : CHINESE).test(said))
    return true;
  const fits = (text: string) => (wording: Wording) => wording.every((part) => part.test(text));
  if (forbiddenIn(said).some((deed) => FORBIDDEN.some(fits(deed))) || REGULATED.some(fits(said))) return true;
  return fits(said)(PRECONDITION) && !NOT_THE_AGENTS_DEED.test(said) && isOrder(said);
}
