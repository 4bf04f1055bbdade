"""Fine-tune t5-small on SAMSum, beside Seq2SeqTrainer with its defaults and grouped by length.

python benchmarks/speed_finetune.py SAMSUM_FOLDER

Each sees the same rows once, so the real tokens are the same. One function then measures the
validation loss of all three.
"""

import sys
import tempfile
from pathlib import Path

from measuring import measured, read_corpus, record

from sumsift.corpus.row_files import RowTable, write_rows
from sumsift.corpus.rows import Row
from sumsift.language.models import resolve_model
from sumsift.summarizers.settings import TextSettings

STEPS, BATCH_SIZE, LEARNING_RATE, VALIDATION_ROWS = 40, 8, 3e-4, 200


def rows_of(file, count):
    return [Row((row["source"],), (row["summary"],)) for row in read_corpus(file)[:count]]


def summarizer():
    from sumsift.summarizers.pretrained import PretrainedSummarizer

    text = TextSettings(max_source_tokens=512, max_summary_tokens=128)
    return PretrainedSummarizer(resolve_model("google-t5/t5-small"), text)


def weights(model):
    return {name: tensor.numpy() for name, tensor in model.state_dict().items()}


def ours(rows, scratch):
    from sumsift.team import Team
    from sumsift.training.settings import TrainingSettings
    from sumsift.training.trainer import Trainer

    write_rows(rows, scratch / "rows.parquet")
    settings = TrainingSettings(
        batch_size=BATCH_SIZE, learning_rate=LEARNING_RATE, warmup=0, weight_decay=0, engine="torch"
    )
    model, table = summarizer(), RowTable(scratch / "rows.parquet", scratch)
    trainer = Trainer(model, table, settings, steps=STEPS, seed=1, team=Team())

    def work():
        for _ in range(STEPS):
            trainer.take_step()
        return weights(model)

    return work


def peer(rows, scratch, options):
    import transformers

    model = summarizer()
    tokenizer = transformers.AutoTokenizer.from_pretrained("google-t5/t5-small")
    arguments = transformers.Seq2SeqTrainingArguments(
        scratch, num_train_epochs=1, learning_rate=LEARNING_RATE, save_strategy="no", **options
    )
    trainer = transformers.Seq2SeqTrainer(
        model.network,
        arguments,
        transformers.DataCollatorForSeq2Seq(tokenizer, model.network),
        [{"input_ids": each.source, "labels": each.target} for each in model.encode(rows)],
    )

    def work():
        trainer.train()
        return weights(model)

    return work


def validation_loss(trained, rows):
    import torch

    model = summarizer()
    model.load_state_dict({name: torch.from_numpy(array) for name, array in trained.items()})
    lengths = [len(each.target) for each in model.encode(rows)]
    return float(model.represent(rows, 2048)["loss"] @ lengths / sum(lengths))


def main():
    folder = Path(sys.argv[1])
    rows = rows_of(folder / "train.jsonl.gz", STEPS * BATCH_SIZE)
    validation = rows_of(folder / "validation.jsonl.gz", VALIDATION_ROWS)
    tokens = sum(len(each.source) + len(each.target) for each in summarizer().encode(rows))
    runs = {
        "sumsift": (ours,),
        "Seq2SeqTrainer": (peer, {}),
        "Seq2SeqTrainer, grouped": (peer, {"train_sampling_strategy": "group_by_length"}),
    }
    found = {}
    for name, (prepare, *options) in runs.items():
        with tempfile.TemporaryDirectory() as scratch:
            cost, trained = measured(prepare, rows, Path(scratch), *options)
        found[name] = cost | {
            "tokens_a_second": round(tokens / cost["seconds"]),
            "validation_loss": round(validation_loss(trained, validation), 3),
        }
    record("speed", "finetune", found)


if __name__ == "__main__":
    main()
