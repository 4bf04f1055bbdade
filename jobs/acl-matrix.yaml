# The systems that entered SIGMORPHON 2020's grapheme-to-phoneme task, from the ACL Anthology.
# A volume's id, such as 2020.sigmorphon-1, stands for all of its papers.
name: acl-matrix
matrix:
  papers:
    - 2020.sigmorphon-1.4
    - 2020.sigmorphon-1.5
    - 2020.sigmorphon-1.7
    - 2020.sigmorphon-1.12
    - 2020.sigmorphon-1.13
    - 2020.sigmorphon-1.16
    - 2020.sigmorphon-1.19
    - 2020.sigmorphon-1.21
  aspects:
    - {name: Approach, description: The model or architecture that the system uses}
    - {name: Data augmentation, description: How extra training examples were generated}
    - {name: Ensembling, description: How the predictions of several models are combined}
    - {name: Results, description: The word error rate that the system achieves on the test set}
  formats: [json, xlsx, html, tex]
  workers: 2
