aspects:
  - {name: Topic, type: item, description: Task or problem that the paper studies}
  - {name: Motivation, type: description, description: Why earlier work falls short and this work is needed}
  - {name: Method, type: description, description: Method that the paper proposes or uses}
  - {name: Data, type: item, description: Data sets or corpora used in the study}
  - {name: Measures, type: item, description: Measures used to evaluate the results}
  - {name: Findings, type: description, description: Main result that the paper shows}
  - {name: Limitations, type: description, description: Limitations or weaknesses that the authors admit}
  - {name: Future work, type: description, description: What the authors plan to do in future work}
